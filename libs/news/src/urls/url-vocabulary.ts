const words = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/));

/** Folders whose pages list articles. */
export const LISTING_FOLDERS = words(`
  tag tags category categories categoria topic topics tema temas author authors autor
  staff people person profile profiles user users contributor contributors search keyword keywords`);

/** Folders whose short-named pages gather a series, a programme or a ranking. */
export const HUB_FOLDERS = words(`
  section sections series show shows program programs podcast podcasts collection collections
  columnists`);

/** Folders whose pages stand for a person, a place or a subject, even with an id or a long name. */
export const DIRECTORY_FOLDERS = words('taxonomy bio bios writers reporters journalists');

export const COMMERCE_FOLDERS = words('shopping deals');

/** Top folders whose pages are no stories, however much their names read like headlines. */
export const HOUSE_FOLDERS = words('about about-us products product');

/** Verbs with which a site addresses its readers. */
export const APPEAL_WORDS = words(
  'submit suggest send write join become subscribe donate advertise contact place',
);

/** Folders that hold a site's own business. A headline may still turn up under one. */
export const SERVICE_FOLDERS = words(`
  about about-us aboutus contact contact-us contactus privacy terms legal help faq faqs support careers jobs
  advertise advertising subscribe subscription subscriptions account accounts myaccount login signin sign-in
  signup sign-up register logout donate membership newsletters newsletter classifieds marketplace shop store
  products product cart checkout coupons offers directory calendar e-edition eedition puzzles games
  feed feeds rss contests wp-admin wp-content wp-json cdn-cgi`);

/** Words of a service page's name, such as `privacy-policy` or `submit-a-news-tip`. */
export const SERVICE_WORDS = words(`
  about contact privacy terms conditions policy policies cookie cookies accessibility copyright disclaimer
  advertise advertising subscribe subscription subscriptions newsletter newsletters donate donations
  membership sponsorship careers jobs staff team masthead faq faqs login signup submit guidelines
  ethics standards corrections sitemap rss app apps reprints archive
  archives support us our your my`);

/** The usual names of a news site's sections. */
export const SECTION_WORDS = words(`
  news local state national nation world us region regional politics government business economy money sports
  sport opinion opinions editorial editorials letters columns columnists obituaries obits entertainment arts
  culture life lifestyle lifestyles living health education schools crime courts weather traffic community events
  food drink travel tech technology science environment video videos photos galleries multimedia podcasts
  latest breaking top stories headlines home index features high school college football basketball baseball
  archive archives blog blogs and public safety notices real estate`);

/** Folders that hold a whole site. */
export const SITE_FOLDERS = words(
  'site main web www wp wordpress cms portal online en es fr section sections',
);

/** With the section words, these make up the longer names of sections. Headlines use them too. */
export const BEAT_WORDS = words(`
  to the of do things editor scores schedules standings restaurants dining personal finance investing garden
  music movies tv theater books justice criminal fitness wellness family faith religion energy climate policy
  city county outdoors recreation transportation housing development agriculture`);

/** Words that join a sentence. Headlines have them; the names of sections and products seldom do. */
export const SENTENCE_WORDS = words(`
  a an the is are was were to for with after from as at in on by of over into amid says how why what will not`);

/** Folders that publishing systems keep single stories in. */
export const STORY_FOLDERS = words(`
  article articles story stories post posts single-post p content noticia noticias artikel articulo node entry`);

/** First labels of hosts that serve no stories. */
export const SERVICE_SUBDOMAINS = words(`
  help support account accounts myaccount login auth subscribe subscription subscriptions shop store jobs careers
  classifieds marketplace donate give checkout privacy apps advertise advertising ads
  about`);

/** Platforms that news pages link to for sharing and following. */
export const PLATFORM_HOSTS = words(`
  facebook.com twitter.com x.com instagram.com linkedin.com youtube.com youtu.be tiktok.com pinterest.com
  reddit.com flipboard.com soundcloud.com spotify.com whatsapp.com t.me bsky.app threads.net snapchat.com
  google.com goo.gl apple.com amazon.com`);
