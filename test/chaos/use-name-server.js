// Preloaded into each service, so that the outlets' names are looked up at the run's own name server.
import dns from 'node:dns';

dns.setServers([process.env.CHAOS_NAME_SERVER]);
