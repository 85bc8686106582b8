// The script of an exported page: a loading bar, a readable failure, and window.dio.

import { Runner } from './runner.js';

/** The flags of dio_run that the page's address may set, as in ?quality=low. */
const COMMON_FLAGS = ['size', 'quality', 'channel', 'eye', 'target', 'fov'];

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

/** @param {Error} error */
function showFailure(error) {
  showMessage(`${site.title} could not be shown`, error.message);
}

/** @type {Record<string, (detail: any) => void>} */
const LISTENERS = {
  progress: ({ loaded, total }) => {
    const bar = /** @type {HTMLProgressElement} */ (element('bar'));
    bar.value = Math.max(bar.value, loaded / (site.bytes ?? total));
  },
  log: ({ severity, message }) =>
    console[severity === 'warning' ? 'warn' : severity === 'error' ? 'error' : 'info'](message),
  contextlost: () =>
    showMessage('Waiting for graphics', 'The browser has paused WebGL. The picture returns when it resumes.'),
  contextrestored: () => (document.body.className = 'running'),
  end: (error) =>
    error ? showFailure(error) : showMessage(`${site.title} has ended`, 'Reload the page to start again.'),
};

async function start() {
  const allowed = [...COMMON_FLAGS, ...site.flags];
  const flags = [...new URLSearchParams(location.search)].filter(([name]) => allowed.includes(name));
  const args = [...flags.map(([name, value]) => (value ? `--${name}=${value}` : `--${name}`)), ...(site.args ?? [])];
  const runner = await Runner.start(canvas, args, {
    files: site.files,
    notify: (type, detail) => LISTENERS[type]?.(detail),
  });
  await runner.loaded;
  runner.frame(0);
  document.body.className = 'running';
  if (window.top === window) {
    canvas.focus(); // a frame must not take the keyboard from the page around it
  }
  return runner;
}

const started = start();
started.catch(showFailure);

const dio = {
  ready: started.then(() => {}),
  measure: async (frames = 60) => (await started).measure(frames),
  state: async () => (await started).state(),
  screenshot: async (/** @type {import('./runner.js').Channel=} */ channel) => (await started).screenshot(channel),
};
dio.ready.catch(() => {}); // the page shows the failure, whether or not anyone waits for it
Object.assign(window, { dio });
