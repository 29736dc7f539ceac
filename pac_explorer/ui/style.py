"""The look of the ordinary widgets, from the same theme as the figures."""

from PySide6.QtGui import QPalette

from pac_explorer.figures.theme import PALETTES, Theme
from pac_explorer.files.resources import resource

_SHEET = """
QWidget {{ font-size: {body}px; color: {ink}; }}
QMainWindow, QDialog, QMenuBar, QStatusBar {{ background: {paper}; }}
QStatusBar {{ border-top: 1px solid {line}; }}
QMenuBar {{ padding: 3px 4px 0; }}
QStatusBar::item {{ border: none; }}
QMenuBar::item:selected, QMenu::item:selected {{ background: {line}; }}
QMenu {{ background: {paper}; border: 1px solid {line}; padding: 4px; }}
QMenu::item:disabled {{ color: {faint}; }}
QToolTip {{ color: {ink}; background: {paper}; border: 1px solid {faint}; }}
#toolbar {{ background: {paper}; border-bottom: 1px solid {line}; }}
#transport, #charts {{ border-top: 1px solid {line}; }}
#side {{ background: {panel}; }}
#left {{ border: none; border-right: 1px solid {line}; }}
#editor {{ background: {paper}; border-right: 1px solid {line}; }}
#right {{ border: none; border-left: 1px solid {line}; }}
#card {{ background: {paper}; border: 1px solid {line}; border-radius: 8px; }}
#card[alarming="true"] {{ border: 1px solid {orange}; }}
#banner {{ background: {ink}; color: {paper}; border-radius: 6px; padding: 8px 12px; }}
#banner[alarming="true"] {{ background: {orange}; }}
#complaint {{ background: {orange}; color: {paper}; border-radius: 6px; padding: 5px 10px; }}
QLabel[kind="section"] {{ color: {muted}; font-size: {tiny}px; font-weight: 600; padding-top: {gap}px; }}
QLabel[kind="note"] {{ color: {muted}; font-size: {small}px; }}
#verdict {{ font-size: {large}px; font-weight: 600; }}
#verdict[kind="good"] {{ color: {green}; }}
#verdict[kind="bad"] {{ color: {orange}; }}
QPushButton, QToolButton, QComboBox, QLineEdit, QSpinBox, QPlainTextEdit, QListWidget, QTableWidget {{
    background: {paper}; border: 1px solid {line}; border-radius: 6px; }}
QPushButton {{ padding: {pad}px {gap}px; }}
QToolButton {{ padding: {tool}px {tool}px; }}
#transport QToolButton, #card QToolButton {{ padding: {tool}px 0; }}
QComboBox, QLineEdit, QSpinBox {{ padding: {pad}px 5px; }}
QPushButton:hover, QToolButton:hover, QComboBox:hover {{ border-color: {faint}; }}
QPushButton:pressed, QToolButton:pressed {{ background: {line}; }}
QPushButton:checked, QToolButton:checked, *[kind="main"] {{ background: {ink}; color: {paper}; border-color: {ink}; }}
QPushButton[kind="main"], QToolButton[kind="main"] {{ background: {ink}; color: {paper}; }}
QPushButton:disabled, QToolButton:disabled, QComboBox:disabled, QLineEdit:disabled {{ color: {faint}; }}
QPushButton[kind="main"]:disabled {{ background: {panel}; border-color: {line}; }}
QPushButton:focus, QToolButton:focus, QComboBox:focus, QLineEdit:focus, QSpinBox:focus, QPlainTextEdit:focus {{
    border-color: {blue}; outline: none; }}
QLineEdit[alarming="true"] {{ border-color: {orange}; }}
QPushButton[kind="tab"] {{ background: none; border: none; border-bottom: 2px solid transparent; border-radius: 0;
    color: {muted}; padding: {pad}px 5px; }}
QPushButton[kind="tab"]:hover {{ color: {ink}; }}
QPushButton[kind="tab"]:checked {{ color: {ink}; border-bottom-color: {ink}; }}
QPushButton[kind="chip"] {{ color: {blue}; font-size: {small}px; font-weight: 600; padding: 2px {gap}px; }}
QPushButton[kind="fold"] {{ background: none; border: none; color: {muted}; text-align: left; padding: {pad}px 0; }}
QPushButton[kind="fold"]:hover, QPushButton[kind="fold"]:focus {{ color: {blue}; }}
QPushButton[kind="main"]:focus, QToolButton[kind="main"]:focus, QPushButton:checked:focus {{ background: {blue}; }}
QPushButton[kind="tab"]:focus, QPushButton[kind="tab"]:checked:focus {{ background: none; color: {blue}; }}
QToolButton[kind="invitation"] {{ color: {blue}; border-color: {blue}; padding: {gap}px; }}
QToolButton[kind="quiet"] {{ border-color: transparent; color: {muted}; }}
QToolButton[kind="quiet"]:focus {{ border-color: {blue}; }}
QPushButton[kind="option"] {{ padding: 0; }}
QPushButton[kind="option"][state="picked"] {{ border: 2px solid {gold}; }}
QPushButton[kind="option"][state="right"] {{ border: 2px solid {green}; }}
QPushButton[kind="option"][state="wrong"] {{ border: 2px dotted {orange}; }}
QPushButton[kind="option"]:focus {{ border-style: dashed; }}
QLabel[state="right"] {{ color: {green}; font-weight: 600; }}
QLabel[state="wrong"] {{ color: {orange}; font-weight: 600; }}
QLabel[state="picked"] {{ color: {gold}; font-weight: 600; }}
QLabel[kind="strong"] {{ font-weight: 600; }}
QLabel[kind="title"] {{ font-size: {title}px; font-weight: 600; }}
QTabBar::tab {{ color: {muted}; padding: {pad}px {pad}px; border-bottom: 2px solid transparent; }}
QTabBar::tab:selected {{ color: {ink}; border-bottom-color: {ink}; }}
QTabBar::tab:selected:focus {{ color: {blue}; }}
QTabWidget::pane {{ border: none; }}
QComboBox::drop-down {{ border: none; width: {arrow}px; }}
QComboBox::down-arrow, QSpinBox::down-arrow {{ image: url("{icons}/down.svg"); width: {gap}px; height: {gap}px; }}
QSpinBox::up-arrow {{ image: url("{icons}/up.svg"); width: {gap}px; height: {gap}px; }}
QSpinBox::up-button, QSpinBox::down-button {{ border: none; width: {arrow}px; }}
QComboBox {{ combobox-popup: 0; }}
QComboBox QAbstractItemView {{ background: {paper}; border: 1px solid {line}; }}
QCheckBox:focus {{ color: {blue}; outline: none; }}
QCheckBox::indicator, QListView::indicator {{ width: {body}px; height: {body}px; border: 1px solid {faint};
    border-radius: 3px; background: {paper}; }}
QCheckBox::indicator:checked, QListView::indicator:checked {{ background: {green}; image: url("{icons}/tick.svg"); }}
QSlider {{ min-height: {arrow}px; }}
QSlider::groove {{ height: 4px; background: {line}; border-radius: 2px; }}
QSlider::sub-page {{ background: {ink}; border-radius: 2px; }}
QSlider::handle {{ background: {paper}; border: 2px solid {ink}; width: 12px; margin: -6px 0; border-radius: 8px; }}
QSlider::handle:focus {{ border-color: {blue}; }}
QProgressBar {{ border: none; background: {line}; border-radius: 2px; max-height: 5px; }}
QProgressBar::chunk {{ background: {green}; border-radius: 2px; }}
QScrollBar {{ background: {panel}; border: none; }}
QScrollBar:vertical {{ width: 9px; }}
QScrollBar:horizontal {{ height: 9px; }}
QScrollBar::handle {{ background: {faint}; border-radius: 3px; margin: 1px; }}
QScrollBar::handle:vertical {{ min-height: 24px; }}
QScrollBar::handle:horizontal {{ min-width: 24px; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
QTextBrowser {{ background: transparent; border: none; }}
"""
_SIZES = {
    "title": 19,
    "tiny": 11,
    "small": 11.5,
    "body": 13,
    "large": 14,
    "pad": 4.6,
    "tool": 3.6,
    "gap": 9,
    "arrow": 18,
}


def style_sheet(theme: Theme) -> str:
    sizes = {name: theme.px(size) for name, size in _SIZES.items()}
    return _SHEET.format(**PALETTES[theme.name], **sizes, icons=resource("icons").as_posix())


def palette(theme: Theme) -> QPalette:
    role, result = QPalette.ColorRole, QPalette(theme.colour("panel"), theme.colour("paper"))
    roles = {
        "paper": (role.Window, role.Base, role.HighlightedText, role.ToolTipBase),
        "panel": (role.AlternateBase, role.Button),
        "ink": (role.WindowText, role.Text, role.ButtonText, role.ToolTipText),
        "faint": (role.PlaceholderText,),
        "blue": (role.Highlight, role.Link),
    }
    for colour, each in roles.items():
        for one in each:
            result.setColor(one, theme.colour(colour))
    return result
