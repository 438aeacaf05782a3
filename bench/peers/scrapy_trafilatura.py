# A peer: Scrapy fetches, trafilatura extracts in its fast mode, and PostgreSQL stores each page.
# It reads its work from a file, prints "done", and stays until its input closes, so that its memory can be read.
import json
import sys
from pathlib import Path

import psycopg
import scrapy
import trafilatura
from scrapy.crawler import CrawlerProcess
from scrapy.spiders import SitemapSpider

work = json.loads(Path(sys.argv[1]).read_text())
database = psycopg.connect(work['databaseUrl'], autocommit=True)


class Stories(SitemapSpider if 'sitemaps' in work else scrapy.Spider):
    name = 'stories'
    start_urls = work.get('urls', [])
    sitemap_urls = work.get('sitemaps', [])

    def parse(self, response):
        story = trafilatura.bare_extraction(
            response.text, url=response.url, fast=True, with_metadata=True, include_comments=False)
        database.execute(
            'INSERT INTO peer_articles VALUES (%s, %s, %s, %s, %s, %s) ON CONFLICT DO NOTHING',
            [response.url, story.title, story.author, story.date, story.text, response.text])


process = CrawlerProcess({
    'CONCURRENT_REQUESTS': work['concurrency'],
    'COOKIES_ENABLED': False,
    'LOG_LEVEL': 'ERROR',
    'TELNETCONSOLE_ENABLED': False,
})
process.crawl(Stories)
process.start()
print('done', flush=True)
sys.stdin.read()
