export { type BackupSummary, checkBackup } from './backup-file.js';
export * from './restore.js';
export * from './save.js';
