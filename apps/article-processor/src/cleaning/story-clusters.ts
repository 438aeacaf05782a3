import { NEAR_DUPLICATE_SIMILARITY, type Provenance, settleStory, similarity } from '@sluice/news/analysis';
import { holdUncleaned, queueAgain, saveProvenance, storyCopies } from '@sluice/news/articles';
import { lock, type Transaction } from '@sluice/platform/database';
import { type Batch, OverlapError } from '../processing/step.js';
import { type Fingerprinted, fingerprintsOf, likelyCopies, storeFingerprints } from './fingerprint-store.js';

/**
 * Puts each article of a batch into one story with all that it nearly repeats, and judges every copy of those
 * stories again. So the result is the same in whichever order the copies arrive.
 */
export async function clusterStories(
  tx: Transaction,
  batch: Fingerprinted[],
  { dataset, isAlone }: Pick<Batch, 'dataset' | 'isAlone'>,
): Promise<Map<number, Provenance>> {
  // Two copies that were joined at once would not see each other.
  await lock(tx, 'article-stories');
  const ids = new Set(batch.map(({ id }) => id));
  const copies = await storyCopies(tx, [...ids, ...(await likelyCopies(tx, batch))]);
  // A replica that is cleaning one of the copies will want this lock, so waiting for that copy would deadlock.
  const copyIds = copies.map(({ id }) => id);
  if (!isAlone && !(await holdUncleaned(tx, copyIds))) throw new OverlapError();
  await storeFingerprints(tx, batch);
  const fingerprints = await fingerprintsOf(tx, copyIds);

  // An article of the batch starts alone, since its text may have changed.
  const byStoredStory = new Map<string, typeof copies>();
  for (const copy of copies) {
    const key = ids.has(copy.id) ? `new ${copy.id}` : `stored ${copy.storyId}`;
    (byStoredStory.get(key) ?? byStoredStory.set(key, []).get(key)!).push(copy);
  }
  let stories = [...byStoredStory.values()];
  for (const { id, fingerprint } of batch) {
    if (!fingerprint) continue;
    const isAlike = (other: { id: number }) => {
      const theirs = fingerprints.get(other.id);
      return other.id === id || (!!theirs && similarity(fingerprint, theirs) >= NEAR_DUPLICATE_SIMILARITY);
    };
    const joined = stories.filter((story) => story.some(isAlike));
    stories = [...stories.filter((story) => !joined.includes(story)), joined.flat()];
  }
  const settled = stories.flatMap(settleStory);
  await saveProvenance(tx, settled);
  const provenances = new Map(settled.map((provenance) => [provenance.id, provenance]));

  // An outlet's own town counts for more in a story that it wrote, so a copy that changes hands is placed again.
  const toPlace = copies
    .filter(
      ({ id, isBorrowed }) =>
        !ids.has(id) && isBorrowed !== (provenances.get(id)!.originality !== 'original'),
    )
    .map(({ id }) => id);
  if (toPlace.length > 0) await queueAgain(tx, dataset, toPlace, 'entities');
  return provenances;
}
