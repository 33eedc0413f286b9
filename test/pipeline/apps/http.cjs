require('./guarded-http.cjs')({
  createServer: require('node:http').createServer,
  sdk1: require('@modelcontextprotocol/sdk/server/auth/middleware/bearerAuth.js'),
  sdk2: require('@modelcontextprotocol/server'),
  express: require('@modelcontextprotocol/express'),
  node: require('@modelcontextprotocol/node'),
});
