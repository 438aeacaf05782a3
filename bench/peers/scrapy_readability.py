# A peer: Scrapy fetches, readability-lxml finds the title and the text, and PostgreSQL stores each page.
# It reads its work from a file, prints "done", and stays until its input closes, so that its memory can be read.
import json
import sys
from pathlib import Path

import lxml.html
import psycopg
import readability
import scrapy
from scrapy.crawler import CrawlerProcess
from scrapy.spiders import SitemapSpider

work = json.loads(Path(sys.argv[1]).read_text())
database = psycopg.connect(work['databaseUrl'], autocommit=True)


class Stories(SitemapSpider if 'sitemaps' in work else scrapy.Spider):
    name = 'stories'
    start_urls = work.get('urls', [])
    sitemap_urls = work.get('sitemaps', [])

    def parse(self, response):
        text = lxml.html.fromstring(readability.Document(response.text).summary()).text_content()
        title = response.css('title::text').get()
        database.execute(
            'INSERT INTO peer_articles VALUES (%s, %s, %s, %s, %s, %s) ON CONFLICT DO NOTHING',
            [response.url, title, None, None, text, response.text])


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
