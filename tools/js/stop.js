/**
 * Closes a server and its connections. The calls are not chained, since Node 18's `close` returns nothing.
 * @param {import('node:http').Server} server
 */
export function stop(server) {
  server.close();
  server.closeAllConnections();
}
