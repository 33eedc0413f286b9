// An HTTP server whose SDK does all the refusing. It prints its port.
module.exports = function serveGuarded({ createServer, sdk1, sdk2, node, express }) {
  const verifier = {
    verifyAccessToken: async (token) => ({ token, clientId: 'acme', scopes: ['read'], expiresAt: 2 ** 33 }),
  };
  const handler = sdk2.createMcpHandler(() => {
    const server = require('./shop.cjs')(new sdk2.McpServer({ name: 'shop', version: '1' }));
    server.registerTool('purge', { scopeChallenge: sdk2.requireScopes('admin') }, () => ({ content: [] }));
    return server;
  });
  const gate = sdk2.requireBearerAuth({ verifier });
  const guarded = node.toNodeHandler({
    async fetch(request) {
      const authInfo = await gate(request);
      return authInfo instanceof Response ? authInfo : handler.fetch(request, { authInfo });
    },
  });
  const app = require('express')()
    .use('/sdk1', sdk1.requireBearerAuth({ verifier }))
    .use('/express', express.requireBearerAuth({ verifier }))
    .use(guarded);
  const server = createServer(app).listen(0, '127.0.0.1', () => console.log(server.address().port));
};
