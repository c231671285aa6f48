// Plays the built page from a file in headless Chromium, by keys, mouse and touch, and saves screenshots beside it.
// Usage: node test_page.mjs CHROMIUM FOLDER, where FOLDER holds index.html and test_level's output, level.txt.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { openBrowser } from './browser.mjs';

const [program, folder] = process.argv.slice(2);
const url = pathToFileURL(join(folder, 'index.html')).href;
const errors = [], requests = [];
const { send, close } = await openBrowser(program, ({ method, params }) => {
  if (method === 'Runtime.exceptionThrown') errors.push(params.exceptionDetails.exception.description);
  if (method === 'Network.requestWillBeSent') requests.push(params.request.url);
});

async function read(expression) {
  const { result, exceptionDetails } = await send('Runtime.evaluate', { expression, returnByValue: true });
  assert.equal(exceptionDetails, undefined, result.description);
  return result.value;
}

async function until(promise, expression) {
  for (const deadline = Date.now() + 60000; !await read(expression); await sleep(10)) {
    assert.deepEqual(errors, []);
    assert.ok(Date.now() < deadline, `not true: ${promise}`);
  }
  console.log(`ok   ${promise}`);
}

const key = (type, name) => send('Input.dispatchKeyEvent', { type, key: name });
const tap = name => key('keyDown', name).then(() => key('keyUp', name));
const spotIn = (selector, share = 0.5) => read(`{
  const box = document.querySelector('${selector}').getBoundingClientRect();
  ({ x: box.x + box.width * ${share}, y: box.y + box.height / 2 }) }`);
const setScreen = (width, height, mobile) =>
  send('Emulation.setDeviceMetricsOverride', { width, height, mobile, deviceScaleFactor: mobile ? 2 : 1 });

async function click(selector, share) {
  const at = { ...await spotIn(selector, share), button: 'left', clickCount: 1 };
  for (const type of ['mousePressed', 'mouseReleased']) await send('Input.dispatchMouseEvent', { type, ...at });
}

async function shoot(name) {
  writeFileSync(join(folder, `${name}.png`), (await send('Page.captureScreenshot')).data, 'base64');
}

// A jump is brief, so the page itself notes the highest point, however slowly the test gets to ask.
const watchHeight = () => read(`window.highest = demo.heroY();
  window.watcher ??= setInterval(() => { highest = Math.min(highest, demo.heroY()); }, 1)`);
const corner = `document.getElementById('game').getContext('2d').getImageData(0, 0, 1, 1).data.join()`;

async function testKeys() {
  await until('the page starts and draws', `window.demo?.frame() > 5 && ${corner}.endsWith(',255')`);
  const [x, y] = await read('[demo.heroX(), demo.heroY()]');
  await watchHeight();
  await key('keyDown', ' ');
  await until('space jumps', `highest < ${y - 40} && demo.heroY() === ${y}`);
  await key('keyUp', ' ');
  await watchHeight();
  await key('keyDown', 'ArrowRight');
  await until('the right arrow runs up the hill', `demo.heroX() > ${x + 80} && highest < ${y}`);
  await key('keyUp', 'ArrowRight');
  await shoot('page');

  await tap('p');
  const [frame, sky] = await read(`[demo.frame(), ${corner}]`);
  await tap('n');
  await tap('o');
  await until('N steps once, and O shows the overlay', `demo.frame() === ${frame + 1} && ${corner} !== '${sky}'`);
  await shoot('page_overlay');
  await tap('o');
}

async function testTour() {
  const native = readFileSync(join(folder, 'level.txt'), 'utf8').trim().split('\n').pop();
  await tap('t');
  await tap('p');
  const outcome = await read(`
    for (let i = 0; i < 3600 && !demo.finishedAt(); i++) demo.key(${'n'.charCodeAt(0)}, true);
    demo.finishedAt() + ' ' + BigInt.asUintN(64, demo.hash()).toString(16).padStart(16, '0')`);
  assert.equal(outcome, native);
  console.log('ok   the tour ends on the same frame, with the same hash, as the native build');
  await shoot('page_finish');
}

async function testSwarm() {
  const isTimed = `['step-time', 'frame-time'].every(id => document.getElementById(id).value > 0)`;
  await click('#show-swarm');
  await until('the swarm runs and shows its times', `demo.swarmBodies() === 5000 && ${isTimed}`);
  await read('for (let i = 0; i < 200; i++) demo.stepSwarm(false, 0, 0)');
  await shoot('page_swarm');
  await click('#count', 0.999);
  await until('the slider sets the count', `demo.swarmBodies() === 20000 && demo.isSwarmSound()`);
  await click('#show-game');
}

async function testTouch() {
  await setScreen(844, 390, true);
  await send('Emulation.setTouchEmulationEnabled', { enabled: true, maxTouchPoints: 2 });
  await until('a touch screen gets a pad', `document.getElementById('pad').offsetHeight > 0`);
  await tap('r');
  const [x, y] = await read('[demo.heroX(), demo.heroY()]');
  await watchHeight();
  const touchPoints = [{ id: 0, ...await spotIn('[data-key=a]') }, { id: 1, ...await spotIn('[data-key=w]') }];
  await send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints });
  await until('two thumbs run and jump at once', `demo.heroX() < ${x - 20} && highest < ${y - 40}`);
  await send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await shoot('page_phone');
}

try {
  await send('Runtime.enable');
  await send('Network.enable');
  await setScreen(1400, 850, false);
  await send('Page.navigate', { url });
  for (const test of [testKeys, testTour, testSwarm, testTouch]) await test();
  assert.deepEqual(errors, []);
  assert.deepEqual(requests.filter(address => !address.startsWith('data:')), [url]);
  console.log('ok   the page throws nothing, and loads nothing but itself');
} finally {
  await close();
}
