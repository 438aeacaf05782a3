export const ARCHIVES = ['wayback', 'commoncrawl'] as const;
export type ArchiveName = (typeof ARCHIVES)[number];
