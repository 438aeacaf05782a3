/** Several rules as one decorator. */
export const all =
  (...decorators: PropertyDecorator[]): PropertyDecorator =>
  (prototype, field) =>
    decorators.forEach((decorate) => decorate(prototype, field));
