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

// The browser acts on a key, as by moving the focus or pressing a button, only if it has its virtual code.
const key = (type, name) => send('Input.dispatchKeyEvent', {
  type, key: name, ...{ Tab: { windowsVirtualKeyCode: 9 }, ' ': { windowsVirtualKeyCode: 32, text: ' ' } }[name] });
const touch = (type, ...points) =>
  send('Input.dispatchTouchEvent', { type, touchPoints: points.map((point, id) => ({ id, ...point })) });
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

const isLit = name => `document.querySelector('[data-key=${name}]').ariaPressed === 'true'`;

// With the game paused, this plays exactly so many frames, however slow the machine is.
const step = frames => read(`for (let i = 0; i < ${frames}; i++) demo.key(${'n'.charCodeAt(0)}, true)`);
const speedAfter = frames => step(frames).then(() => read('demo.heroSpeed()'));
const restartPaused = () => read(`for (const key of 'rp') demo.key(key.charCodeAt(0), true)`);

async function load(promise, expression) {
  await read('window.isOld = true');
  await send('Page.navigate', { url });
  await until(promise, `!window.isOld && ${expression}`);
}

async function testKeys() {
  await load('the page starts and draws', `window.demo?.frame() > 5 && ${corner}.endsWith(',255')`);
  assert.ok(await read(`document.getElementById('sorry').hidden`));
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

async function testTwoKeys() {
  await restartPaused();
  await key('keyDown', 'd');
  await tap('ArrowRight');
  assert.ok(await speedAfter(15) > 0);
  await key('keyUp', 'd');
  assert.equal(await speedAfter(15), 0);
  console.log('ok   with two keys for one direction, it runs until both are let go');
}

async function testButtons() {
  await tap('r');
  for (const name of 'tomp') {
    await click(`[data-key=${name}]`);
    await until(`a click lights the toggle for ${name}`, isLit(name));
    await tap(name);
    await until('and its key puts it out', `!(${isLit(name)})`);
  }
  await restartPaused();
  await step(5);
  const y = await read('demo.heroY()');
  await click('[data-key=n]');
  await tap(' ');
  await step(2);
  assert.ok(await read('demo.heroY()') < y);
  console.log('ok   after a click on a button, space still jumps');

  await restartPaused();
  for (let i = 0; i < 20 && await read('document.activeElement.dataset.key') !== 'o'; i++) await tap('Tab');
  await tap(' ');
  await step(5);
  await until('space works a focused button, and does not jump', `${isLit('o')} && demo.heroY() === ${y}`);
  await click('[data-key=o]');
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
  await click('#count', 0.001);
  await click('#show-game');
}

// Runs in the page. Lists whatever is off the screen, cut short, or under something else.
function findLayoutFaults() {
  const parts = [...document.querySelectorAll('h1, p, button, canvas, input, label, span')].filter(part => part.offsetWidth);
  const nameOf = part => part.ariaLabel ?? (part.id || part.textContent);
  const { clientWidth, clientHeight, scrollWidth, scrollHeight } = document.documentElement;
  const faults = scrollWidth > clientWidth || scrollHeight > clientHeight ? ['the page scrolls'] : [];
  if (parts.filter(part => part.matches('canvas, header p')).length !== 2) faults.push('the canvas or the tagline is hidden');
  parts.forEach((part, index) => {
    const a = part.getBoundingClientRect();
    if (a.left < 0 || a.top < 0 || a.right > clientWidth || a.bottom > clientHeight) faults.push(`${nameOf(part)} is off the screen`);
    if (part.scrollWidth > part.clientWidth + 1) faults.push(`${nameOf(part)} is cut short`);
    if (part.matches('.pad button') && Math.min(a.width, a.height) < 48) faults.push(`${nameOf(part)} is too small for a thumb`);
    for (const other of parts.slice(0, index)) {
      const b = other.getBoundingClientRect();
      if (a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom) faults.push(`${nameOf(part)} covers ${nameOf(other)}`);
    }
  });
  return faults;
}

const settle = () => send('Runtime.evaluate', {
  awaitPromise: true, expression: 'new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))' });

async function checkLayout(name) {
  await settle();
  await shoot(name);
  assert.deepEqual(await read(`(${findLayoutFaults})()`), [], name);
}

// Nothing covers the canvas, so the hero is seen wherever the canvas shows it: that is checked along the whole tour.
async function checkScreen(width, height, isPhone, leastScale) {
  const name = `page_${width}x${height}`;
  await setScreen(width, height, isPhone);
  await settle();
  await click('#show-swarm');
  await checkLayout(`${name}_swarm`);
  await click('#show-game');
  await restartPaused();
  await checkLayout(name);
  assert.ok(await read(`game.clientHeight / game.height`) >= leastScale, `${name}: the game is too small to read`);
  const framesUnseen = await read(`{
    let unseen = 0;
    demo.key(${'t'.charCodeAt(0)}, true);
    for (let i = 0; i < 3600 && !demo.finishedAt(); i++) {
      demo.key(${'n'.charCodeAt(0)}, true);
      unseen += !(demo.heroX() > demo.cameraX() + 8 && demo.heroX() < demo.cameraX() + game.width - 8);
    }
    unseen }`);
  assert.equal(framesUnseen, 0, name);
  await tap('o');
  await checkLayout(`${name}_finish`);
  await tap('o');
  console.log(`ok   at ${width}x${height} everything fits, nothing is covered, and the hero stays in view`);
}

async function testWindows() {
  for (const [width, height] of [[1400, 850], [720, 600], [360, 600]]) await checkScreen(width, height, false, 1);
  await setScreen(300, 380, false);
  await until('a game that must shrink is smoothed, so that its letters keep their strokes',
    `game.clientHeight < game.height && getComputedStyle(game).imageRendering === 'auto'`);
}

async function testTouch() {
  await setScreen(844, 390, true);
  await send('Emulation.setTouchEmulationEnabled', { enabled: true, maxTouchPoints: 2 });
  await load('a touch screen gets a pad', `window.demo?.frame() > 5 && steer.offsetHeight > 0`);
  const [left, right, jump] = await Promise.all(['Left', 'Right', 'Jump'].map(name => spotIn(`[aria-label=${name}]`)));
  const isHeld = name => `document.querySelector('[aria-label=${name}]').ariaPressed === 'true'`;
  const [x, y] = await read('[demo.heroX(), demo.heroY()]');
  await watchHeight();
  await touch('touchStart', left, jump);
  await until('two thumbs run and jump at once', `demo.heroX() < ${x - 20} && highest < ${y - 40}`);
  await touch('touchEnd');

  await restartPaused();
  await touch('touchStart', right);
  await until('a thumb lights Right', isHeld('Right'));
  assert.ok(await speedAfter(10) > 0);
  await touch('touchMove', left);
  await until('and slides to Left', `${isHeld('Left')} && !(${isHeld('Right')})`);
  assert.ok(await speedAfter(15) < 0);
  await touch('touchEnd');
  await until('and lets go', `!(${isHeld('Left')})`);
  assert.equal(await speedAfter(10), 0);

  await touch('touchStart', await spotIn('[data-key=p]'));
  await touch('touchEnd');
  await until('a tap works a toggle', `!(${isLit('p')})`);
}

async function testPhones() {
  for (const [width, height] of [[667, 375], [844, 340], [568, 320]]) await checkScreen(width, height, true, 0.85);
  await checkScreen(375, 667, true, 1);
  await checkScreen(320, 568, true, 0.9);
}

async function testWithoutWebAssembly() {
  assert.deepEqual(errors, []);
  await send('Page.enable');
  await send('Page.addScriptToEvaluateOnNewDocument', { source: 'delete window.WebAssembly' });
  await send('Page.navigate', { url });
  for (const deadline = Date.now() + 60000; errors.length === 0; await sleep(10)) assert.ok(Date.now() < deadline);
  assert.match(errors.pop(), /WebAssembly is not defined/);
  await until('a browser without WebAssembly gets a message, and no dead buttons',
    `/needs .*WebAssembly/.test(document.body.innerText) && !/Swarm|Restart/.test(document.body.innerText)`);
  await shoot('page_without_wasm');
}

try {
  await send('Runtime.enable');
  await send('Network.enable');
  await setScreen(1400, 850, false);
  for (const test of [testKeys, testTwoKeys, testButtons, testTour, testSwarm, testWindows, testTouch, testPhones,
    testWithoutWebAssembly]) await test();
  assert.deepEqual(errors, []);
  assert.deepEqual(requests.filter(address => !address.startsWith('data:') && address !== url), []);
  console.log('ok   the page throws nothing else, and loads nothing but itself');
} finally {
  await close();
}
