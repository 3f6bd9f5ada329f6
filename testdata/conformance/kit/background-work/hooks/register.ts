let isLoading = false

async function load($) {
  isLoading = true
  for (let part = 0; part < 12; part++) await $.store.get(`part${part}`)
  isLoading = false
}

export const register = on => {
  on('command.run', $ => {
    if (isLoading) return { text: 'busy' }
    void load($).catch(() => {})
    return { text: 'started' }
  })
}
