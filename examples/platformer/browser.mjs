// Starts a headless Chromium of its own and talks to one tab over the DevTools pipe, which opens no port.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export async function openBrowser(program, onEvent) {
  const profile = mkdtempSync(join(tmpdir(), 'aabb2d-'));
  const child = spawn(program, [
    '--headless', '--remote-debugging-pipe', `--user-data-dir=${profile}`, '--disable-gpu', '--disable-quic',
    '--no-first-run', '--disable-background-networking', '--disable-component-update', '--disable-sync',
    ...process.getuid() === 0 ? ['--no-sandbox'] : [], 'about:blank',
  ], { stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'] });
  const [, , log, commands, replies] = child.stdio;
  const waiting = new Map();
  let lastId = 0, unread = '', logged = '';

  log.on('data', text => { logged += text; });
  // 'close' also awaits the browser's helpers, which share its stderr and may still be writing to the profile.
  const exited = once(child, 'close').then(() => {
    for (const settle of waiting.values()) settle({ error: { message: `the browser exited\n${logged}` } });
  });
  replies.setEncoding('utf8').on('data', text => {
    const messages = (unread + text).split('\0');
    unread = messages.pop();
    for (const message of messages.map(json => JSON.parse(json))) (waiting.get(message.id) ?? onEvent)(message);
  });

  const send = (method, params, sessionId) => new Promise((resolve, reject) => {
    const id = ++lastId;
    const timer = setTimeout(() => waiting.get(id)({ error: { message: 'no answer in 2 minutes' } }), 120000);
    waiting.set(id, ({ result, error }) => {
      waiting.delete(id);
      clearTimeout(timer);
      if (error) reject(new Error(`${method}: ${error.message}`));
      else resolve(result);
    });
    commands.write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
  });

  const { targetId } = await send('Target.createTarget', { url: 'about:blank' });
  const { sessionId } = await send('Target.attachToTarget', { targetId, flatten: true });
  return {
    send: (method, params) => send(method, params, sessionId),
    async close() {
      child.kill();
      await exited;
      rmSync(profile, { recursive: true, force: true, maxRetries: 10 });
    },
  };
}
