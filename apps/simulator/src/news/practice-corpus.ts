import { NewsSimulator } from './news-simulator.js';

const OWNERS = ['Family owned', 'Prairie Media Group', 'Nonprofit'];

/** Half a year of eight outlets' stories with their true answers, at addresses that lead nowhere. It is the same every time. */
export async function practiceCorpus() {
  const news = await NewsSimulator.start({ articles: 60, days: 180, now: '2025-06-30', reprints: true });
  await news.close();
  const outlets = news.sites.map((site, index) => {
    const { name, locale } = site.outlet;
    const url = `https://${name.toLowerCase().replace(/^the |\W/g, '')}.example`;
    return {
      listed: {
        url,
        name,
        city: locale.town,
        county: locale.county,
        state: 'MO',
        owner: OWNERS[index % OWNERS.length],
      },
      stories: site.truth().map((story) => ({ ...story, url: story.url.replace(site.url, url) })),
    };
  });
  return { outlets: outlets.map(({ listed }) => listed), stories: outlets.flatMap(({ stories }) => stories) };
}
