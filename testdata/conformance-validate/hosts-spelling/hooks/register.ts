export function register(on, options) {
  on('turn.start', async ($, e, next) => {
    await $.http.fetch('https://user:secret@BÜCHER.example.:444')
    await $.http.fetch('http://[::1]:80/')
    await $.http.fetch(`https://mark.example#${e.text}`)
    $.http.stream('https://joined.example/' + `${e.text}`)
    await $.audio.play({ url: 'https://*.example/a.mp3' })
    return next(e)
  })
}
