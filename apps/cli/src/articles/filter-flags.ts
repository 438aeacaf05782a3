import type { Command } from 'commander';

const CHOICES = {
  '--source <host>': 'only this outlet',
  '--outlet <part>': 'only outlets with this in their name or host',
  '--from <date>': 'only from this day on, such as 2025-03-01',
  '--to <date>': 'only up to and including this day',
  '--days <whose>': "outlet for each outlet's own days, or utc (default: outlet)",
  '--label <label>': 'only this topic',
  '--originality <kind>': 'only original, wire or reprint',
  '--locality <kind>': 'only local, state or beyond',
  '--county <fips>': 'only articles whose main place is in this county',
  '--place <part>': 'only articles with this in the name of their main place or its county',
  '--author <name>': 'only articles with this name in their byline',
  '--byline <part>': "only articles with this in an author's name",
  '--entity <name>': 'only articles that name this entity',
  '--mentions <part>': 'only articles with this in a name that they mention',
  '--section <name>': "only this section of the publisher's",
  '--tag <name>': "only articles with this tag of the publisher's",
  '--story <id>': 'only the copies of the story of this article',
};

const KINDS = {
  wire: 'wire stories',
  opinion: 'opinion pieces',
  obituary: 'obituaries',
  'press-release': 'press releases',
  notice: 'legal and public notices',
  duplicate: 'the later copies of each story in the dataset',
  dated: 'articles with a date of publication',
  'set-aside': 'articles on which a step failed',
};

/** The filters of the article list. */
export function withFilterFlags(command: Command): Command {
  for (const [flag, meaning] of Object.entries(CHOICES)) command.option(flag, meaning);
  for (const [kind, meaning] of Object.entries(KINDS))
    command.option(`--${kind}`, `only ${meaning}`).option(`--no-${kind}`, `leave out ${meaning}`);
  return command;
}
