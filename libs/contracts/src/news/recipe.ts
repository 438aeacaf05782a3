import { ArrayMaxSize, IsArray, IsOptional, IsString, MaxLength } from 'class-validator';
import { all } from '../validation/all-of.js';
import { Doc } from '../validation/json-schema.js';

const IsSelector = () => all(IsOptional(), IsString(), MaxLength(500));
const IsTextList = () =>
  all(IsOptional(), IsArray(), ArrayMaxSize(50), IsString({ each: true }), MaxLength(500, { each: true }));

/** How to collect one outlet that the general rules get wrong. Every key is optional. */
export class Recipe {
  @Doc('Feeds or sitemaps to read besides those that discovery finds.')
  @IsTextList()
  feeds?: string[];

  @Doc('Pages that link to stories, to read besides the home page.')
  @IsTextList()
  startPages?: string[];

  @Doc("Other hosts that serve this outlet's stories.")
  @IsTextList()
  hosts?: string[];

  @Doc('Regular expressions. Only URLs that match one are taken, whatever they look like.')
  @IsTextList()
  include?: string[];

  @Doc('Regular expressions. URLs that match one are left.')
  @IsTextList()
  exclude?: string[];

  @Doc("A CSS selector for the elements that hold the story's text.")
  @IsSelector()
  body?: string;

  @Doc('A CSS selector for the headline.')
  @IsSelector()
  title?: string;

  @Doc('A CSS selector for the byline, or for each author.')
  @IsSelector()
  author?: string;

  @Doc('A CSS selector for the date of publication.')
  @IsSelector()
  date?: string;

  @Doc('CSS selectors for elements to remove before the page is read.')
  @IsTextList()
  remove?: string[];
}
