/** The settings that open a deployment's store in this process. */
export const storeOf = ({ env }) => ({
  settings: { databaseUrl: env.DATABASE_URL, dataDir: env.SLUICE_DATA_DIR, poolSize: 8 },
});
