"""A room: its outline, the picture of one shot, the plan and the film strips, all following one selection."""

import functools

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter

from core.authoring.editing.sets.reading import resting_shot, shot_lists, view_facing
from core.debug.warps import Destination, warp_lines
from core.engine.state.places import Camera
from core.formats.errors import FileError
from core.formats.pictures import Picture
from core.formats.sets.layout import Shot
from core.formats.survey import Owner
from studio.editors.common.editor import Editor
from studio.editors.common.form import Note, PropertyForm
from studio.editors.common.messages import sentence
from studio.editors.common.outline import Outline
from studio.editors.common.panes import Tabs, lay_out, stacked
from studio.editors.common.steps import Steps
from studio.editors.rooms.acts import Acts
from studio.editors.rooms.drags import Drags
from studio.editors.rooms.film import FilmPane
from studio.editors.rooms.places import (
    BendAt,
    HotspotAt,
    PathAt,
    Place,
    RoadAt,
    Room,
    SceneAt,
    ShotAt,
    StarAt,
    ViewAt,
    Whole,
)
from studio.editors.rooms.plan import PlanPane
from studio.editors.rooms.rows import Rows
from studio.editors.rooms.transfers import Transfers
from studio.editors.rooms.view import ViewPane
from studio.widgets import button

_NOT_IN_A_ROOM = (
    "The game was not in a room, so its stage may not suit this one. If so, begin the game first."
)


class RoomEditor(Editor):
    """`place` is selected, `here` is the view that the editor stands in, and `shot` is the frame shown."""

    HINT = "In the picture, R draws a hotspot and P places a star. A double click opens a script."
    MAY_BE_LARGE = True

    room: Room

    def build(self) -> Steps:
        self.place: Place = Whole()
        self.here = ViewAt(0, 0)
        self.shot: ShotAt | None = None
        self.picture: Picture | None = None
        self._is_new = True
        self._read = functools.lru_cache(1)(Room)
        self.acts, self.transfers = Acts(self), Transfers(self)
        self._drags, self._rows = Drags(self), Rows(self)
        yield None
        self.outline, self.form = Outline(self.acts.adders()), PropertyForm(self)
        yield None
        self.view = ViewPane()
        yield None
        self.plan = PlanPane()
        yield None
        self.film = FilmPane()
        yield None
        self._add_tools()
        yield None
        middle = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        play = button("Play from Here", self._play, "play", primary=True)
        play.setEnabled(self.context.live.session is not None)
        right = stacked(self.form, play)
        right.setContentsMargins(4, 0, 0, 0)
        lay_out(self, self.outline, middle, right)
        yield None
        self.tabs = Tabs(documentMode=True)
        middle.addWidget(self.view)
        middle.addWidget(self.tabs)
        middle.setSizes([5400, 4600])
        yield None
        self.tabs.addTab(self.plan, "Plan")
        self.tabs.addTab(self.film, "Turns and Walks")
        self.setFocusProxy(self.view.canvas)
        self._connect()

    def read_ahead(self) -> None:
        room = self._read(self.game, self.key)
        _ = room.nodes, room.roads

    def refresh(self) -> None:
        room = self._read(self.game, self.key)
        if self._is_new:
            self._is_new, self.place = False, self._opening_view(room)
        elif isinstance(self.place, StarAt) and not room.has(self.place):
            # A star is known by its name, so the selection follows a renaming.
            self.place = next(map(StarAt, room.stars.keys() - self.room.stars.keys()), self.place)
        self.room = room
        self.outline.show_nodes(room.nodes)
        scene = min(self.here.scene, len(room.scenes) - 1)
        self.here = ViewAt(scene, max(0, min(self.here.view, len(room.views(scene)) - 1)))
        self.shot = self.shot if self.shot and room.has(self.shot) and self._is_here(self.shot) else None
        self._go(next(place for place in (self.place, self.here, Whole()) if room.has(place)))

    def reveal(self, container: int) -> None:
        file = self.room.file
        for number in shot_lists(file):
            for index, shot in enumerate(file.shots(number)):
                if container in (number, shot.picture):
                    self.tabs.setCurrentWidget(self.film)
                    return self.select(ShotAt(number, index))
        owners: dict[int, Place] = {row.path: PathAt(at) for at, row in self.room.paths.items()}
        for index, scene in enumerate(self.room.scenes):
            owners |= {
                view.painting_table: ViewAt(index, at) for at, view in enumerate(self.room.views(index))
            }
            owners[scene.view_table] = SceneAt(index)
        return self.select(owners.get(container, Whole()) if container else Whole())

    def release(self) -> None:
        self.film.stop()
        self.transfers.abandon()

    def select(self, place: Place) -> None:
        for canvas in (self.view.canvas, self.plan.canvas):
            canvas.select(canvas.selection[-1:])
        self._go(place if self.room.has(place) else Whole())

    @property
    def record(self) -> Shot | None:
        """Of the frame that is shown."""
        return self.room.file.shots(self.shot.shot_list)[self.shot.index] if self.shot else None

    @property
    def at_rest(self) -> bool:
        """Whether the frame is a view's own, and so has hotspots."""
        record = self.record
        return self.room.has(self.here) and (record is None or record.view_index == self.here.view)

    @property
    def camera(self) -> Camera | None:
        """While the game is in this room, with the lift that its scripts have given the camera."""
        record, session = self.record, self.context.live.session
        is_open = session and session.state.set and session.state.set.file.key == self.key
        lift = session.state.camera.lift if session and is_open else 0
        return Camera(record.position, record.heading & 255, lift) if record else None

    def open_script(self, place: Place) -> None:
        room = self.room
        match place:
            case Whole(stars=False):
                owner, script = Owner("set", room.header.name), room.header.script
            case SceneAt(scene) | ViewAt(scene):
                owner, script = Owner("scene", room.scenes[scene].name), room.scenes[scene].script
            case HotspotAt(scene, view, index):
                row, within = (
                    room.hotspots(scene, view)[index],
                    (room.scenes[scene].name, room.views(scene)[view].name),
                )
                owner, script = Owner("painting", row.name, within), row.script
            case _:
                return
        if script:
            self.context.open_script(self.key, script)
        else:
            self.context.open_script_of(self.key, owner)

    def _add_tools(self) -> None:
        tools = self.view.tools
        tools.add("Turn Left", "arrow-left-top", lambda: self._turn(-1), "A")
        tools.add("Walk Ahead", "arrow-up", self._walk, "W")
        tools.add("Turn Right", "arrow-right-top", lambda: self._turn(1), "D")
        self._depth = tools.add("Show Depth", "layers-outline", lambda: self._go(self.place), "Z")
        self._depth.setCheckable(True)
        tools.add_shortcut("Ctrl+D", lambda: self.acts.duplicate(self.place))
        self.film.tools.addSeparator()
        self.film.tools.add(
            "Replace All Frames…", "folder-download-outline", self.transfers.replace_film, labelled=True
        )
        self.film.tools.add(
            "Export All Frames…", "folder-upload-outline", self.transfers.export_film, labelled=True
        )

    def _connect(self) -> None:
        acts, drags, view, plan = self.acts, self._drags, self.view.canvas, self.plan.canvas
        self.outline.chosen.connect(self.select)
        self.outline.opened.connect(self.open_script)
        self.outline.renamed.connect(acts.rename)
        self.outline.duplicated.connect(acts.duplicate)
        self.outline.moved.connect(acts.reorder)
        self.outline.deleted.connect(lambda place: acts.delete([place]))
        self.film.chosen.connect(self.select)
        for canvas in (view, plan):
            canvas.opened.connect(self.open_script)
            canvas.deleted.connect(acts.delete)
        view.selected.connect(lambda places: self._follow(places, self.here if self.at_rest else self.shot))
        plan.selected.connect(lambda places: self._follow(places, None))
        view.drawn.connect(acts.add_hotspot)
        view.placed.connect(drags.place_star)
        self.follow_drags(view, drags.in_picture)
        plan.placed.connect(drags.place_scene)
        self.follow_drags(plan, drags.on_plan)

    def _follow(self, places: list[Place], otherwise: Place | None) -> None:
        self.film.stop()
        self._go(places[-1] if places else otherwise or Whole())

    def _go(self, place: Place) -> None:
        self.place, self.picture, damage = place, None, []
        try:
            self._stand_at(place)
            self.picture = self.room.picture(self.shot) if self.shot else None
            views = self.room.file.views(self.room.scenes[self.here.scene].view_table)
            self.room.file.paintings(views[self.here.view].painting_table)
        except FileError as error:
            damage = [Note(sentence(error))]
        room, as_depth = self.room, self._depth.isChecked()
        if place not in self.view.canvas.selection:
            self.view.canvas.select([])
        self.view.show_picture(room, self.picture, as_depth)
        self.view.show_things(room, self.camera, self.here if self.at_rest else None, place)
        self.soon(self._showing_plan())
        self.film.show_film(room, self.here.scene, self.shot, as_depth)
        listed = self.here if isinstance(place, ShotAt) else place
        self.outline.select(PathAt(place.record) if isinstance(place, BendAt) else listed)
        self.form.show_rows(place, [*self._rows.of(place), *damage])

    def _showing_plan(self) -> Steps:
        yield None
        self.plan.show_room(self.room, self.place, self.here.scene, self.record)

    def _stand_at(self, place: Place) -> None:
        """Brings `here` and `shot` to the place. Stars and paths leave them as they are."""
        room, record = self.room, self.record
        match place:
            case SceneAt(scene) if scene != self.here.scene:
                views = room.views(scene)
                facing = view_facing(views, record.heading if record else 0) if views else 0
                self.here, self.shot = ViewAt(scene, facing), None
            case ViewAt(scene, view):
                self.here, self.shot = place, None
            case HotspotAt(scene, view) if self.here != ViewAt(scene, view) or not self.at_rest:
                self.here, self.shot = ViewAt(scene, view), None
            case RoadAt(scene, view):
                self.here, self.shot = ViewAt(scene, view), ShotAt(room.walks[place].shot_list, 0)
            case ShotAt(number, index):
                self.shot, self.here = place, self._view_of(number, room.file.shots(number)[index])
        if self.shot is None:
            self.shot = ShotAt(*resting_shot(room.file, self.here.scene, self.here.view))

    def _view_of(self, shot_list: int, shot: Shot) -> ViewAt:
        room = self.room
        if walk := room.walk_of(shot_list):
            return ViewAt(walk.scene, walk.view)
        scene = next(
            at for at, each in enumerate(room.scenes) if shot_list in (each.right_ring, each.left_ring)
        )
        if 0 <= shot.view_index < len(room.views(scene)):
            return ViewAt(scene, shot.view_index)
        return self.here if scene == self.here.scene else ViewAt(scene, 0)

    def _is_here(self, shot: ShotAt) -> bool:
        record = self.room.file.shots(shot.shot_list)[shot.index]
        return self._view_of(shot.shot_list, record) == self.here

    def _opening_view(self, room: Room) -> ViewAt:
        """Where the player stands, if that is in this room."""
        session = self.context.live.session
        names = room.header.default_scene, room.header.default_view
        if session and (opened := session.state.set) and opened.file.key == self.key:
            names = opened.scene, opened.view
        scene = room.scenes.position(names[0]) or 0
        views = [view.name.lower() for view in room.views(scene)]
        return ViewAt(scene, views.index(names[1].lower()) if names[1].lower() in views else 0)

    def _turn(self, sense: int) -> None:
        if views := self.room.views(self.here.scene):
            now = views[self.here.view].heading
            to = min(range(len(views)), key=lambda at: (sense * (views[at].heading - now) - 1) % 256)
            self.select(ViewAt(self.here.scene, to))

    def _walk(self) -> None:
        walk = self.room.walks.get(RoadAt(self.here.scene, self.here.view))
        if walk and walk.goal is not None and (views := self.room.views(walk.goal)):
            self.select(
                ViewAt(walk.goal, view_facing(views, self.room.file.shots(walk.shot_list)[-1].heading))
            )
        else:
            self.context.messages.tell("No road leads on from this view.", "accent")

    def _play(self) -> None:
        room, session = self.room, self.context.live.session
        if session and room.has(self.here):
            view = room.text(room.views(self.here.scene)[self.here.view].name)
            lines = warp_lines(
                self.game, session.state, Destination(self.key, room.scene_name(self.here.scene), view)
            )
            if session.state.set is None:
                self.context.messages.tell(_NOT_IN_A_ROOM, "warning")
            self.context.live.run(*map(self.game.code_page.encode, lines))
