require('http').createServer((request, response) => {
  if (request.url === '/away') return response.writeHead(302, { location: '/here' }).end()
  response.writeHead(201, { 'X-Seen': `${request.method} ${request.url} ${request.headers.colour}` })
  request.pipe(response)
}).listen({{port}}, '127.0.0.1', () => console.log('up'))
