import type { DatasetReport } from '@sluice/contracts';
import { useLive } from '../data/use-live.js';
import { Select } from '../parts/fields.js';

export function DatasetSelect({ value, any }: { value?: string; any?: string }) {
  const slugs =
    useLive<{ items: DatasetReport[] }>('datasets', 60_000).data?.items.map(({ slug }) => slug) ?? [];
  // The address's own choice is there from the start, so that a quick submit does not drop it.
  return (
    <Select
      name="dataset"
      label="Dataset"
      value={value}
      any={any}
      choices={[...new Set([...(value ? [value] : []), ...slugs])]}
    />
  );
}
