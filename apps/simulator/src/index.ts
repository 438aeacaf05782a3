export { startArchiveSimulator } from './archives/archive-simulator.js';
export { type EspnSimulator, type EspnSimulatorOptions, startEspnSimulator } from './espn/espn-simulator.js';
export type { LoggedRequest } from './espn/espn-site.js';
export type { Gap } from './espn/gaps.js';
export { SIZES } from './espn/model/size.js';
export type { GameTruth, SeasonTruth } from './espn/truth.js';
export type { FaultRule, Faults } from './faults/fault-plan.js';
export { NewsSimulator, type NewsSimulatorOptions } from './news/news-simulator.js';
export type { ArticleTruth, NewsRequest, OutletSite } from './news/outlet-site.js';
