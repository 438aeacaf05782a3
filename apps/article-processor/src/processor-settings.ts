import { Env } from '@sluice/platform/config';
import { IsBoolean } from 'class-validator';

export class ProcessorSettings {
  @Env('ENABLE_DISCOVERY')
  @IsBoolean()
  discovery: boolean = false;

  @Env('ENABLE_VERIFICATION')
  @IsBoolean()
  verification: boolean = false;

  @Env('ENABLE_EXTRACTION')
  @IsBoolean()
  extraction: boolean = false;

  @Env('ENABLE_CLEANING')
  @IsBoolean()
  cleaning: boolean = true;

  @Env('ENABLE_ML_ANALYSIS')
  @IsBoolean()
  labels: boolean = true;

  @Env('ENABLE_ENTITY_EXTRACTION')
  @IsBoolean()
  entities: boolean = true;

  describe(): string {
    const steps = (isOn: boolean) =>
      Object.entries(this)
        .flatMap(([step, value]) => (value === isOn ? step : []))
        .join(', ') || 'none';
    return `Processor steps on: ${steps(true)}. Off: ${steps(false)}.`;
  }
}
