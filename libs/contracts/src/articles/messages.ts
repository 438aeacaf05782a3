import { IsBoolean, IsIn, IsInt, IsNumber, IsOptional, IsString } from 'class-validator';
import { DatasetMessage } from '../news/messages.js';
import { Doc } from '../validation/json-schema.js';
import {
  LOCALITIES,
  type Locality,
  ORIGINALITIES,
  type Originality,
  TOPIC_LABELS,
  type TopicLabel,
} from './enums.js';

export class ArticleMessage extends DatasetMessage {
  @Doc('Read the article from `GET /api/articles/{id}`.')
  @IsInt()
  articleId!: number;

  @IsString()
  url!: string;

  @Doc("The outlet's host.")
  @IsString()
  source!: string;
}

export class ArticleCleaned extends ArticleMessage {
  @IsBoolean()
  isWire!: boolean;

  @IsBoolean()
  isOpinion!: boolean;

  @IsBoolean()
  isObituary!: boolean;

  @Doc(
    'The id of the origin of its story, unless it is that itself. A copy that arrives later may change it.',
  )
  @IsOptional()
  @IsInt()
  duplicateOf!: number | null;

  @IsOptional()
  @IsIn(ORIGINALITIES)
  originality?: Originality;
}

export class ArticleLabeled extends ArticleMessage {
  @Doc("A person's correction if there is one, and otherwise the model's label.")
  @IsIn(TOPIC_LABELS)
  primaryLabel!: TopicLabel;

  @IsIn(TOPIC_LABELS)
  modelLabel!: TopicLabel;

  @IsIn(TOPIC_LABELS)
  alternateLabel!: TopicLabel;

  @Doc("The estimated chance that the model's label is right.")
  @IsNumber()
  confidence!: number;

  @IsString()
  modelVersion!: string;
}

export class ArticleAnalyzed extends ArticleMessage {
  @IsInt()
  entityCount!: number;

  @Doc('Where its main place lies, seen from its outlet.')
  @IsOptional()
  @IsIn(LOCALITIES)
  locality?: Locality | null;
}
