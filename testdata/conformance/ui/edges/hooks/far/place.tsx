export const far = ({ Client }) => <Client key="view" module="./view.tsx" />
