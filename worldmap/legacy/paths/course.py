from worldmap.publish.course import copy_course, notebooks_folder  # noqa: F401
