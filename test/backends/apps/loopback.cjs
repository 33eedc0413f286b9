// For a published server that names no address and would listen on all of them.
const { Server } = require('node:net');

const listen = Reflect.get(Server.prototype, 'listen');
Server.prototype.listen = function (port, ...rest) {
  return listen.call(this, port, '127.0.0.1', ...rest);
};
