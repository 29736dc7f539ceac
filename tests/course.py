"""Finding the lessons and pages of the course by name, so that a new page moves no test."""

from pac_explorer.files.chapters import course, course_lesson


def lesson_path(name):
    return next(path for path in course() if name in path.stem)


def place_of(name, title):
    return [page.title for page in course_lesson(lesson_path(name)).pages].index(title)


def page_called(name, title):
    return course_lesson(lesson_path(name)).pages[place_of(name, title)]


def go_to(app, name, title):
    app.window.files.open(lesson_path(name))
    app.document.turn_to(place_of(name, title))
    app.settle()
