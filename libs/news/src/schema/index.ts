import type { Schema } from '@sluice/platform/database';
import { Dataset } from '../datasets/dataset.entity.js';
import { Article, ArticleAuthor, ArticleWords, EntityMention } from '../articles/article.entity.js';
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
import { ArticleStatesMigration } from './article-states.migration.js';
import { ArticlesMigration } from './articles.migration.js';
import { NewsMigration } from './news.migration.js';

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
  ],
  migrations: [NewsMigration, ArticlesMigration, ArticleStatesMigration, LocalNewsMigration],
};
