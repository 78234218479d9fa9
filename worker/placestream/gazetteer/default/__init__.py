"""The default gazetteer, made from the data in pip dependencies and in this package."""
