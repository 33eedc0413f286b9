import { options, render, type ComponentChildren } from 'preact';
import { printable } from '../../report/format.js';
import { SAVED_ID, type Saved } from '../contract.js';
import { App } from './app.js';
import { openLive } from './data/live.js';
import { openSaved } from './data/saved.js';
import { setSource } from './data/source.js';
import { followHistory } from './history.js';
import { Locked } from './parts/welcome.js';

function spelledOut(children: ComponentChildren): ComponentChildren {
  if (Array.isArray(children)) return children.map(spelledOut);
  return typeof children === 'string' ? printable(children) : children;
}

// Preact never makes markup of a text. This also keeps any text from hiding or reordering its neighbours.
options.vnode = ({ props }) => {
  if (props.children) props.children = spelledOut(props.children);
};

const saved = document.getElementById(SAVED_ID)?.textContent;
const opened = saved ? openSaved(JSON.parse(saved) as Saved) : await openLive();
if (opened) setSource(opened);
followHistory();
render(opened ? <App /> : <Locked />, document.getElementById('page') as HTMLElement);
