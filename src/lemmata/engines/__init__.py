"""Three ways to search the same predicates: every small case, random cases, symbolic cases."""
