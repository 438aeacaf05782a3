import { execFile } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, it, onTestFinished } from 'vitest';
import { SERVICE_NAMES } from '../../dist/apps/cli/src/service-catalog.js';
import { VERSION } from '../../dist/libs/platform/src/package-info/index.js';
import { ALL_QUEUES } from '../../dist/libs/contracts/src/index.js';
import { ROOT } from '../support/cli.js';
import { createDeployment, hasServers, scratchFolder } from '../support/deployment.js';
import { freePort } from '../support/private-servers.js';
import { hasTool } from '../support/tools.js';
import { until } from '../support/until.js';
import { containerOf, kustomized, podOf, startContainer, toolOutput } from './containers.js';

const read = (file) => readFileSync(path.join(ROOT, file), 'utf8');
const ofKind = (objects, wanted) => objects.filter(({ kind }) => kind === wanted);

async function emptyDeployment() {
  const deployment = await createDeployment('deployed');
  onTestFinished(deployment.close);
  return deployment;
}

async function expectUp(running) {
  await until(() => running.stdout.includes('\n') || running.code !== undefined);
  expect(running.code, running.stderr).toBeUndefined();
}

describe('the image', () => {
  it('copies files that exist, and does not run as root', () => {
    const copied = [...read('Dockerfile').matchAll(/^COPY --from=\w+ \/app\/(\S+)/gm)].map(
      ([, file]) => file,
    );
    expect(copied).toEqual(
      expect.arrayContaining(['bin', 'dist', 'models', 'node_modules', 'deploy/templates']),
    );
    expect(copied.filter((file) => !existsSync(path.join(ROOT, file)))).toEqual([]);
    expect(
      read('Dockerfile')
        .split(/^FROM /m)
        .at(-1),
    ).toMatch(/^USER [1-9]/m);
  });

  it('pairs the broker with the plugin of its series', () => {
    const [, series] = /^FROM rabbitmq:(\d+\.\d+)-management/m.exec(read('deploy/rabbitmq/Dockerfile'));
    expect(read('deploy/rabbitmq/Dockerfile')).toContain(`rabbitmq_delayed_message_exchange-${series}.`);
  });
});

describe.runIf(hasTool('docker-compose'))('docker-compose.yml', () => {
  // Read as if from an empty folder, so that a developer's .env stays out of it.
  const compose = () =>
    JSON.parse(
      toolOutput('docker-compose', [
        '-f',
        'docker-compose.yml',
        '--project-directory',
        scratchFolder(),
        '--profile',
        'simulator',
        'config',
        '--format',
        'json',
      ]),
    ).services;

  it('has every service, each with a health check, on loopback ports', () => {
    const { migrate, ...services } = compose();
    expect(Object.keys(services).sort()).toEqual(
      [...SERVICE_NAMES, 'postgres', 'rabbitmq', 'simulator'].sort(),
    );
    expect(migrate.image).toBe(`sluice:${VERSION}`);
    for (const { healthcheck, ports = [] } of Object.values(services)) {
      expect(healthcheck.test[0]).toBe('CMD');
      for (const port of ports) expect(port.host_ip).toBe('127.0.0.1');
    }
  });

  it.runIf(hasServers)('has commands that start, and pass their own health checks', async () => {
    const [services, deployment] = [compose(), await emptyDeployment()];
    const container = (name) => ({ command: services[name].command, env: services[name].environment });
    const runCheck = ([, , ...args], env) =>
      promisify(execFile)(process.execPath, args, { env }).then(
        () => true,
        () => false,
      );
    expect((await startContainer(deployment, container('migrate')).exited).code).toBe(0);

    for (const name of SERVICE_NAMES) {
      const variable = services[name].environment.PORT ? 'PORT' : 'METRICS_PORT';
      const port = { [variable]: String(await freePort()) };
      const isHealthy = () => runCheck(services[name].healthcheck.test, port);
      if (variable === 'PORT') expect(await isHealthy()).toBe(false);
      const running = startContainer(deployment, container(name), port);
      await expectUp(running);
      await until(isHealthy);
      expect((await running.stop()).code, name).toBe(0);
    }

    const local = {
      simulator: '127.0.0.1',
      4010: String(await freePort()),
      '/tmp/sources.csv': path.join(scratchFolder(), 'sources.csv'),
    };
    const command = services.simulator.command.map((word) => local[word] ?? word);
    await expectUp(startContainer(deployment, { ...container('simulator'), command }));
    const check = services.simulator.healthcheck.test.map((word) =>
      word.replace('simulator:4010', `127.0.0.1:${local[4010]}`),
    );
    expect(await runCheck(check, {})).toBe(true);
  });
});

describe.runIf(hasTool('kubectl'))('the Kubernetes services', () => {
  it.each(['deploy', 'deploy/keda', 'deploy/datasets'])(
    'leave the namespace out of %s, and so out of its deletion',
    (folder) => expect(ofKind(kustomized(folder), 'Namespace')).toEqual([]),
  );

  it('are all there, in production, with limits, secrets and no root', () => {
    const deployments = ofKind(kustomized('deploy'), 'Deployment');
    expect(deployments.map(({ metadata }) => metadata.name).sort()).toEqual([...SERVICE_NAMES].sort());
    for (const deployment of deployments) {
      expect(deployment.metadata.namespace).toBe('production');
      expect(podOf(deployment)).toMatchObject({
        securityContext: { runAsNonRoot: true },
        containers: [
          {
            image: `sluice:${VERSION}`,
            resources: { limits: { memory: expect.any(String) } },
            envFrom: [{}, { secretRef: { name: 'sluice-secrets' } }],
          },
        ],
      });
    }
  });

  it.runIf(hasServers)(
    'start together on an empty database, answer their probes, and can be scaled',
    async () => {
      const [objects, deployment] = [kustomized('deploy/keda'), await emptyDeployment()];
      const variables = { ...ofKind(objects, 'ConfigMap')[0].data, SLUICE_API_KEY: 'from-the-secret' };
      const start = async (workload) => {
        const container = containerOf(workload, variables);
        const [{ ports, startupProbe, livenessProbe, readinessProbe }] = podOf(workload).containers;
        const portVariable = ['PORT', 'METRICS_PORT'].find(
          (name) => container.env[name] === String(ports[0].containerPort),
        );
        const running = startContainer(deployment, container, { [portVariable]: '0' });
        await expectUp(running);
        const [url] = /http:\/\/[\d.:]+\d/.exec(running.stdout);
        for (const { httpGet } of [startupProbe, livenessProbe, readinessProbe]) {
          expect(httpGet.port).toBe(ports[0].name);
          await until(async () => (await fetch(url + httpGet.path)).ok);
        }
        expect(await (await fetch(`${url}/metrics`)).text()).toContain(
          `sluice_services_alive{service="${workload.metadata.name}"} 1`,
        );
        expect((await running.stop()).code).toBe(0);
      };
      await Promise.all(ofKind(objects, 'Deployment').map(start));

      expect(ofKind(objects, 'ScaledObject')).not.toEqual([]);
      for (const { spec } of ofKind(objects, 'ScaledObject')) {
        expect(SERVICE_NAMES).toContain(spec.scaleTargetRef.name);
        const { query, queueName } = spec.triggers[0].metadata;
        if (query) expect(await deployment.sql(query)).toEqual([{ count: 0 }]);
        else expect(ALL_QUEUES.map(({ name }) => name)).toContain(queueName);
      }
    },
  );
});
