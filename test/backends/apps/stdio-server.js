import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { createShop } from './shop.js';

const shop = createShop();
if (process.env.HANGING_TOOL) shop.registerTool(process.env.HANGING_TOOL, {}, () => new Promise(() => {}));
await shop.connect(new StdioServerTransport());
