/** Each service, the ways that it is credited, and its own site, where its pieces are not wire. */
const SERVICES: [name: string, credit: string, site: string][] = [
  ['Associated Press', 'AP|Associated Press', 'apnews.com'],
  ['Reuters', '(?:Thomson )?Reuters', 'reuters.com'],
  ['AFP', 'AFP|Agence France-Presse', 'afp.com'],
  ['UPI', 'UPI|United Press International', 'upi.com'],
  ['CNN', 'CNN(?: Newsource| Wire)?|Cable News Network', 'cnn.com'],
  ['Bloomberg', 'Bloomberg(?: News)?', 'bloomberg.com'],
  ['NPR', 'NPR', 'npr.org'],
  ['Tribune News Service', 'TNS|Tribune News Service|Tribune Content Agency', 'tribunecontentagency.com'],
  ['Gray News', 'Gray News', 'graymedia.com'],
  ['Nexstar', 'NEXSTAR|Nexstar Media Wire', 'nexstar.tv'],
  ['States Newsroom', 'States Newsroom', 'statesnewsroom.com'],
  ['Stacker', 'Stacker', 'stacker.com'],
  ['The Conversation', 'The Conversation', 'theconversation.com'],
  ['The Center Square', 'Center Square', 'thecentersquare.com'],
  ['KFF Health News', 'KFF Health News|Kaiser Health News', 'kffhealthnews.org'],
  ['USA Today Network', 'USA Today Network', 'usatoday.com'],
  ['Scripps News', 'Scripps News', 'scrippsnews.com'],
  ['Stateline', 'Stateline', 'stateline.org'],
  ['HealthDay', 'HealthDay(?: News)?', 'healthday.com'],
  ['Family Features', 'Family Features', 'familyfeatures.com'],
  ['StatePoint', 'StatePoint', 'statepoint.net'],
  ['Brandpoint', 'BPT|Brandpoint', 'brandpoint.com'],
  ['GlobeNewswire', 'Globe ?Newswire', 'globenewswire.com'],
  ['PR Newswire', 'PR ?Newswire', 'prnewswire.com'],
  ['Business Wire', 'Business Wire', 'businesswire.com'],
];

export interface WireService {
  name: string;
  site?: string;
  dateline: RegExp;
  byline: RegExp;
  closing: RegExp;
  /** The name of a section that holds only its stories, as in `/cnn-world/`. */
  section: RegExp;
}

function serviceOf(name: string, credit: string, site?: string): WireService {
  return {
    name,
    site,
    // Only named services count, so a station's own dateline, such as (KMIZ), is no credit.
    dateline: new RegExp(
      String.raw`^(?:[^\n()]{0,60}\((?:the )?(?:${credit})(?:/\w{2,12})?\) ?[-–—―:]|(?:[a-z. ]{3,25}, [a-z. ]{2,14} )?\((?:the )?(?:${credit})\))`,
      'im',
    ),
    byline: new RegExp(
      String.raw`(?:^|[,/|(–—-] ?|\b(?:by|for|of|via) )(?:the )?(?:${credit})(?: (?:\w+ ){0,2}(?:writers?|staff|reporter))?\)?$|^(?:\S+ ){2,8}(?:${credit})$`,
      'i',
    ),
    closing: new RegExp(
      String.raw`(?:copyright|©)[ ©(c)\d,]{0,16}(?:by )?(?:the )?(?:${credit})\b|\bdistributed by (?:the )?(?:${credit})\b|^[-–— ]*(?:the )?(?:${credit})\.?$`,
      'im',
    ),
    section: new RegExp(
      String.raw`^(?:the ?)?(?:${credit.replaceAll(' ', ' ?').replaceAll(' ??', ' ?')})\b`,
      'i',
    ),
  };
}

const BUNDLED = SERVICES.map((service) => serviceOf(...service));
const MAX_REMEMBERED = 2000;
const added = new Map<string, WireService>();

function addedService(name: string): WireService {
  if (added.size === MAX_REMEMBERED) added.clear();
  if (!added.has(name))
    added.set(name, serviceOf(name, name.replace(/^the /i, '').replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')));
  return added.get(name)!;
}

/** The bundled services, after those that a dataset has added. */
export const wireServices = (addedNames: readonly string[] = []) => [
  ...addedNames.map(addedService),
  ...BUNDLED,
];
