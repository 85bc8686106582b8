// The script of an exported page: a loading bar, a readable failure, and window.dio.

import create from './program.js';
import { Runner } from './runner.js';

/** The flags of dio_run that the page's address may set, as in ?quality=low. */
const COMMON_FLAGS = ['size', 'quality', 'channel', 'eye', 'target', 'fov', 'shaders', 'record', 'replay'];

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {{title: string, flags: string[], args?: string[], files?: Record<string, string>, bytes?: number}} */
const site = JSON.parse(element('site').textContent ?? '');
const canvas = /** @type {HTMLCanvasElement} */ (element('view'));
document.title = site.title;
element('title').textContent = site.title;

/**
 * @param {string} heading
 * @param {string} text
 */
function showMessage(heading, text) {
  element('title').textContent = heading;
  element('message').textContent = text;
  document.body.className = 'stopped';
}

/** What the page shows follows from these. Once there is an ending, it stays. */
const state = { loaded: false, contextLost: false, ended: false };

/** @param {Partial<typeof state>} changes */
function show(changes) {
  Object.assign(state, changes);
  if (state.ended) {
    return;
  }
  if (state.contextLost) {
    showMessage('Waiting for graphics', 'The browser has paused WebGL. The picture returns when it resumes.');
  } else {
    showMessage(site.title, '');
    document.body.className = state.loaded ? 'running' : '';
  }
}

/** @param {Error | null} error */
function showEnding(error) {
  if (!state.ended) {
    state.ended = true;
    const heading = `${site.title} ${error ? 'could not be shown' : 'has ended'}`;
    showMessage(heading, error ? error.message : 'Reload the page to start again.');
  }
}

/** @type {Record<string, (detail: any) => void>} */
const LISTENERS = {
  progress: ({ loaded, total }) => {
    const bar = /** @type {HTMLProgressElement} */ (element('bar'));
    bar.value = Math.max(bar.value, loaded / (site.bytes ?? total));
  },
  log: ({ severity, message }) =>
    console[severity === 'warning' ? 'warn' : severity === 'error' ? 'error' : 'info'](message),
  contextlost: () => show({ contextLost: true }),
  contextrestored: () => show({ contextLost: false }),
  end: showEnding,
};

async function start() {
  const allowed = [...COMMON_FLAGS, ...site.flags];
  const flags = [...new URLSearchParams(location.search)].filter(([name]) => allowed.includes(name));
  const args = [...flags.map(([name, value]) => (value ? `--${name}=${value}` : `--${name}`)), ...(site.args ?? [])];
  const runner = await Runner.start(canvas, args, {
    wasm: { create, url: new URL('./program.wasm', import.meta.url) },
    files: site.files,
    notify: (type, detail) => LISTENERS[type]?.(detail),
  });
  await runner.loaded;
  runner.frame(0);
  show({ loaded: true });
  if (window.top === window) {
    canvas.focus(); // a frame must not take the keyboard from the page around it
  }
  return runner;
}

addEventListener('diostale', () => location.reload());
const started = start();
started.catch(showEnding);

const dio = {
  ready: started.then(() => {}),
  measure: async (frames = 60) => (await started).measure(frames),
  step: async (frames = 1) => (await started).step(frames),
  explain: async (/** @type {string} */ id) => (await started).explain(id),
  recording: async () => (await started).recording(),
  state: async () => (await started).state(),
  screenshot: async (/** @type {import('./runner.js').Channel=} */ channel) => (await started).screenshot(channel),
};
dio.ready.catch(() => {}); // the page shows the failure, whether or not anyone waits for it
Object.assign(window, { dio });
