// Makes every name stand for loopback, so that a server of the test's own can play a remote one.
const dns = require('node:dns');

const { lookup } = dns;
dns.lookup = (_name, ...rest) => lookup('127.0.0.1', ...rest);
