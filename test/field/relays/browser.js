#!/usr/bin/env node
// Stands for the browser that a bridge opens: it follows the sign-in's redirects back to the bridge.
await fetch(process.argv[2]);
