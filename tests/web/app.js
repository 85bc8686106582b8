// A page that uses the npm package, and the models that it loads.

import { BLUE_PNG, square, write } from './support.js';

export function writeApp() {
  write('plain.glb', square().bytes());
  write('blue.png', BLUE_PNG);
  write('blue.glb', square('blue.png').bytes());
  write(
    'app.html',
    `<!doctype html><link rel="icon" href="data:,"><body style="margin: 0"><script type="module">
    import { mount } from '/package/index.js';
    window.addCanvas = () => document.body.appendChild(Object.assign(document.createElement('canvas'), { width: 48, height: 48 }));
    window.start = async (canvas = addCanvas(), options = {}) => {
      const view = await mount(canvas, { quality: 'low', shadowSize: 128, ...options });
      view.setCamera({ eye: [0, 0, 8], target: [0, 0, 0] });
      return view;
    };
    window.middleOf = async (view) => (await readPicture(view.screenshot('basecolor'))).middle;
    window.causeOf = async (action) => { try { await action(); } catch (error) { return error.message; } };
  </script>`,
  );
}
