import { IsInt, Max, Min } from 'class-validator';

export class PageQuery {
  @IsInt()
  @Min(1)
  @Max(1_000_000)
  page: number = 1;

  @IsInt()
  @Min(1)
  @Max(1000)
  pageSize: number = 50;
}

export interface Page<T> {
  items: T[];
  total: number;
  page: number;
  pageSize: number;
}
