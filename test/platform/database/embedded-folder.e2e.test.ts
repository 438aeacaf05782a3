import { openDatabase } from '@sluice/platform/database';
import { cpSync, readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { createDeployment, scratchFolder } from '../../support/deployment.js';
import { SCHEMAS } from '../../../apps/cli/src/schemas.js';

describe('a data folder whose path is too long for a socket', () => {
  const dataDir = path.join(scratchFolder(), 'a folder with spaces and é'.repeat(3), 'deep'.repeat(30));
  const notes = async () =>
    (await deployment.json(['sql', 'SELECT text FROM notes ORDER BY 1'])).map(({ text }) => text);
  let deployment;
  beforeAll(async () => {
    deployment = await createDeployment('embedded');
    cpSync(deployment.env.SLUICE_DATA_DIR, dataDir, { recursive: true });
    deployment.env.SLUICE_DATA_DIR = dataDir;
    await deployment.json(['sql', 'CREATE TABLE notes (text text)']);
  });
  afterAll(() => deployment?.close());

  it('loses no commit of commands that run at once', async () => {
    const texts = ['a', 'b', 'c', 'd'];
    await Promise.all(texts.map((text) => deployment.json(['sql', `INSERT INTO notes VALUES ('${text}')`])));
    expect(await notes()).toEqual(texts);
  });

  it('has one "sluice up", behind an owner-only socket, whose guest takes over when it leaves', async () => {
    const owner = await deployment.up('tier-scheduler');
    const sockets = readdirSync(dataDir)
      .map((name) => statSync(path.join(dataDir, name)))
      .filter((file) => file.isSocket());
    expect(sockets.map(({ mode }) => mode & 0o777)).toEqual([0o600]);

    const second = await deployment.run(['up', '--only', 'tier-scheduler']);
    expect(second.code).toBe(1);
    expect(second.stderr).toContain(`(process ${owner.child.pid}) already owns the data folder`);

    const guest = await openDatabase(SCHEMAS, { settings: { dataDir, poolSize: 2 } });
    try {
      await guest.query('TRUNCATE notes');
      expect(guest.embedded.isOwner).toBe(false);
      let written = 0;
      const stopped = owner.stop();
      while (!guest.embedded.isOwner)
        await guest.transaction((tx) => tx.query('INSERT INTO notes VALUES ($1)', [++written]));
      expect((await stopped).code).toBe(0);
      expect(await guest.query('SELECT count(*) FROM notes')).toEqual([{ count: written }]);
    } finally {
      await guest.close();
    }
  });

  it('keeps its commits and no lock after kill -9', async () => {
    const owner = await deployment.up('tier-scheduler');
    await deployment.json(['sql', `TRUNCATE notes; INSERT INTO notes VALUES ('survivor')`]);
    await owner.stop('SIGKILL');
    await deployment.up('tier-scheduler');
    expect(await notes()).toEqual(['survivor']);
  });
});
