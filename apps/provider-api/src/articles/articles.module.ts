import { Module } from '@nestjs/common';
import { ArticlesController } from './articles.controller.js';
import { LinksController } from './links.controller.js';
import { ResearchController } from './research.controller.js';

@Module({ controllers: [ArticlesController, LinksController, ResearchController] })
export class ArticlesModule {}
