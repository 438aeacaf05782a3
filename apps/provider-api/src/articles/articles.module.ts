import { Module } from '@nestjs/common';
import { ArticlesController } from './articles.controller.js';
import { ResearchController } from './research.controller.js';

@Module({ controllers: [ArticlesController, ResearchController] })
export class ArticlesModule {}
