import type { Command } from 'commander';
import { defineCommand, type JsonOption } from '../command-kit.js';
import { inspectGroup } from '../inspect/inspect-group.js';
import type { ListingOptions } from './inspect-links.js';

function addInspectCommands(program: Command): void {
  const inspect = inspectGroup(program);
  const load = () => import('./inspect-links.js');
  const urlHelp = 'where the file came from, for its relative links';

  defineCommand(
    inspect,
    'feed <file...>',
    'List the links of RSS, Atom, RDF or JSON feeds',
    'sluice inspect feed news.rss --json',
  )
    .option('--url <url>', urlHelp)
    .action(async (files: string[], options: ListingOptions) => (await load()).inspectFeeds(files, options));

  defineCommand(
    inspect,
    'sitemap <file...>',
    'List the links of sitemaps, or the children of an index',
    'sluice inspect sitemap sitemap.xml.gz',
  )
    .option('--url <url>', urlHelp)
    .action(async (files: string[], options: ListingOptions) =>
      (await load()).inspectSitemaps(files, options),
    );

  defineCommand(
    inspect,
    'url [url...]',
    'Tell article URLs from others; reads stdin when none is given',
    'sluice inspect url --json < urls.txt',
  ).action(async (urls: string[], options: JsonOption) => (await load()).inspectUrls(urls, options));
}

export function addNewsCommands(program: Command): void {
  addInspectCommands(program);
}
