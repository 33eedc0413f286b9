// The tools of the test servers, which load their SDK in different ways.
const { trace } = require('@opentelemetry/api');

const text = (value) => ({ content: [{ type: 'text', text: value }] });

module.exports = function addTools(server) {
  server.registerTool('ping', {}, async () => {
    await Promise.resolve();
    trace.getTracer('shop').startSpan('query').end();
    return text('[1]');
  });
  server.registerTool('hang', {}, () => {
    console.error('hanging');
    return new Promise(() => {});
  });
  if (process.env.SHOP_LINGERS) setInterval(() => {}, 1000);
  if (process.env.SHOP_EXITS_ON) process.on(process.env.SHOP_EXITS_ON, () => process.exit(7));
  if (process.env.SHOP_RAISES) process.once(process.env.SHOP_RAISES, (signal) => process.kill(process.pid, signal));
  return server;
};
