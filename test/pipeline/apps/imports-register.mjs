import 'mcp-spans/register';
import './sdk1.mjs';
