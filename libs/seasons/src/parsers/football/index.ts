export * from './expected-points.js';
export * from './football-play.js';
export * from './play-values.js';
export * from './repeated-plays.js';
export * from './scoring.js';
