"""Crawls a Discuz! board with Scrapy, and prints its posts and replies as JSON Lines."""

import re
import sys

import scrapy
from scrapy.crawler import AsyncCrawlerProcess

NEXT_PAGE = '//div[@class="pg"]/a[@class="nxt"]/@href'


class ForumSpider(scrapy.Spider):
    name = "forum"

    def parse(self, response):
        for href in response.xpath('//tbody[starts-with(@id, "normalthread_")]//a[@class="s xst"]/@href').getall():
            yield response.follow(href, self.parse_thread, cb_kwargs={"thread": re.search(r"tid=(\d+)", href)[1]})
        if href := response.xpath(NEXT_PAGE).get():
            yield response.follow(href)

    def parse_thread(self, response, thread):
        title = response.xpath('//span[@id="thread_subject"]/text()').get()
        for floor in response.xpath('//div[@id="postlist"]/div[starts-with(@id, "post_")]'):
            is_post = "findpost" not in floor.xpath('.//a[starts-with(@id, "postnum")]/@href').get()
            yield {
                "id": thread if is_post else f"p{floor.attrib['id'].removeprefix('post_')}",
                "thread": thread,
                "title": title if is_post else None,
                "author": floor.xpath('.//div[@class="authi"]/a[@class="xw1"]/text()').get(),
                "time": floor.xpath('.//em[starts-with(@id, "authorposton")]/span/@title').get(),
                "text": floor.xpath('string(.//td[@class="t_f"])').get().strip(),
            }
        if href := response.xpath(NEXT_PAGE).get():
            yield response.follow(href, self.parse_thread, cb_kwargs={"thread": thread})


process = AsyncCrawlerProcess(
    {
        "FEEDS": {"stdout:": {"format": "jsonlines", "encoding": "utf-8"}},
        "LOG_LEVEL": "WARNING",
        "ROBOTSTXT_OBEY": True,
        "DOWNLOAD_DELAY": 0,
        "CONCURRENT_REQUESTS_PER_DOMAIN": 16,
        "COOKIES_ENABLED": False,
        "TELNETCONSOLE_ENABLED": False,
    }
)
process.crawl(ForumSpider, start_urls=sys.argv[1:])
process.start()
