import { VERSION } from '@sluice/platform/package-info';
import { type Command, InvalidArgumentError } from 'commander';
import { commandGroup, defineCommand } from '../command-kit.js';

function namespaceName(text: string): string {
  if (/^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$/.test(text)) return text;
  throw new InvalidArgumentError('It must be at most 63 lower-case letters, digits and inner hyphens.');
}

export function addManifestCommands(program: Command): void {
  defineCommand(
    commandGroup(program, 'dataset', 'Import and manage datasets of news outlets', 'sluice dataset list'),
    'manifests <slug>',
    "Print a dataset's Kubernetes Jobs and CronJobs, from its stored settings",
    'sluice dataset manifests Mizzou --image example.org/sluice:1 | kubectl apply -f -',
  )
    .option('--image <image>', 'the container image', process.env.PROCESSOR_IMAGE || `sluice:${VERSION}`)
    .option('--namespace <name>', 'the namespace', namespaceName, 'production')
    .option('--quota', "add a ResourceQuota for the dataset's pods")
    .action(async (slug, options) => (await import('./print-manifests.js')).printManifests(slug, options));
}
