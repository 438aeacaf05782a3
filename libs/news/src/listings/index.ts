export * from './feed.js';
export * from './home-page.js';
export * from './listed-text.js';
export * from './listing.js';
export * from './platforms.js';
export * from './robots.js';
export * from './sitemap.js';
export * from './wordpress-posts.js';
