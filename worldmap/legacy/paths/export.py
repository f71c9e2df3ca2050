from worldmap.publish.export import export_course  # noqa: F401
