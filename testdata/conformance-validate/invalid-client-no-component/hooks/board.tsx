export const Board = () => null
export const Score = () => null
