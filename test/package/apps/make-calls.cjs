module.exports = async function makeCalls({ Client, InMemoryTransport, McpServer }, prepare = (object) => object) {
  const server = prepare(new McpServer({ name: 'shop', version: '1' }));
  const text = JSON.stringify({ id: 'ord_1', email: 'maria.canary@example.org' });
  server.registerTool('get_order', {}, () => ({ content: [{ type: 'text', text }] }));
  server.registerTool('crash', {}, () => JSON.parse('maria.canary'));
  const client = prepare(new Client({ name: 'agent', version: '1' }));
  const [near, far] = InMemoryTransport.createLinkedPair();
  await Promise.all([server.connect(far), client.connect(near)]);
  for (const name of ['get_order', 'crash', 'maria.canary@example.org']) {
    await client.callTool({ name, arguments: {} }).catch(() => {});
  }
};
