import type { Schema } from '@sluice/platform/database';
import { ArchiveListing, Capture, WarcImport } from '../archives/archive.entity.js';
import { DatasetUsage, RequestPermit, RobotsFile, SourceListing } from '../crawling/crawling.entity.js';
import { Dataset } from '../datasets/dataset.entity.js';
import { Article, ArticleAuthor, ArticleWords, EntityMention } from '../articles/article.entity.js';
import { DatasetHost, DatasetLink, Link, LinkPage } from '../links/link.entity.js';
import { foldLinkCounts } from '../links/link-count-store.js';
import { LinkStateChange, MemberChange, StoredLinkCount } from '../links/link-count.entity.js';
import { DatasetSource, Source } from '../outlets/source.entity.js';
import {
  ArticleFingerprint,
  ArticleTask,
  FingerprintBand,
  SiteParagraph,
  TopicModelVersion,
} from '../articles/processing.entity.js';
import {
  DatasetAgreement,
  DatasetLabel,
  DatasetWireService,
  SourcePlace,
} from '../articles/dataset-analysis.entity.js';
import { LocalNewsMigration } from './local-news.migration.js';
import { ArchivesMigration } from './archives.migration.js';
import { ArticleStatesMigration } from './article-states.migration.js';
import { ArticlesMigration } from './articles.migration.js';
import { EntityNamesMigration } from './entity-names.migration.js';
import { LinkCountsMigration } from './link-counts.migration.js';
import { WordPairsMigration } from './word-pairs.migration.js';
import { NewsMigration } from './news.migration.js';
import { OutletsMigration } from './outlets.migration.js';

export const NEWS_SCHEMA: Schema = {
  entities: [
    Article,
    ArticleWords,
    EntityMention,
    ArticleAuthor,
    SourcePlace,
    DatasetWireService,
    DatasetLabel,
    DatasetAgreement,
    ArticleTask,
    SiteParagraph,
    ArticleFingerprint,
    FingerprintBand,
    TopicModelVersion,
    Dataset,
    Source,
    DatasetSource,
    Link,
    DatasetLink,
    DatasetHost,
    LinkPage,
    StoredLinkCount,
    LinkStateChange,
    MemberChange,
    RobotsFile,
    SourceListing,
    DatasetUsage,
    RequestPermit,
    ArchiveListing,
    Capture,
    WarcImport,
  ],
  migrations: [
    NewsMigration,
    ArticlesMigration,
    OutletsMigration,
    ArticleStatesMigration,
    LocalNewsMigration,
    ArchivesMigration,
    LinkCountsMigration,
    WordPairsMigration,
    EntityNamesMigration,
  ],
  tidy: foldLinkCounts,
};
