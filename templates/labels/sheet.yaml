character_sheet: {en: Character sheet, de: Charakterbogen, fr: Feuille de personnage, es: Hoja de personaje, pt: Ficha de personagem, it: Scheda del personaggio, pl: Karta postaci}
sheet_save: {en: Save to a file, de: Als Datei speichern, fr: Enregistrer dans un fichier, es: Guardar en un archivo, pt: Salvar em arquivo, it: Salva su file, pl: Zapisz do pliku}
sheet_load: {en: Load a file, de: Datei laden, fr: Ouvrir un fichier, es: Cargar un archivo, pt: Carregar arquivo, it: Carica un file, pl: Wczytaj plik}
sheet_clear: {en: New character, de: Neuer Charakter, fr: Nouveau personnage, es: Nuevo personaje, pt: Novo personagem, it: Nuovo personaggio, pl: Nowa postać}
sheet_characters: {en: Characters, de: Charaktere, fr: Personnages, es: Personajes, pt: Personagens, it: Personaggi, pl: Postacie}
sheet_unnamed: {en: No name yet, de: Noch ohne Namen, fr: Sans nom, es: Sin nombre, pt: Sem nome, it: Senza nome, pl: Bez imienia}
sheet_delete: {en: Delete, de: Löschen, fr: Supprimer, es: Eliminar, pt: Excluir, it: Elimina, pl: Usuń}
sheet_undo: {en: Undo, de: Rückgängig, fr: Annuler, es: Deshacer, pt: Desfazer, it: Annulla, pl: Cofnij}
sheet_adopt: {en: Open a copy anyway, de: Trotzdem eine Kopie öffnen, fr: Ouvrir quand même une copie, es: Abrir una copia de todos modos, pt: Abrir uma cópia mesmo assim, it: Apri comunque una copia, pl: Mimo to otwórz kopię}
sheet_confirm_delete:
  en: Delete this character from this browser?
  de: Diesen Charakter aus diesem Browser löschen?
  fr: Supprimer ce personnage de ce navigateur ?
  es: ¿Eliminar este personaje de este navegador?
  pt: Excluir este personagem deste navegador?
  it: Eliminare questo personaggio da questo browser?
  pl: Usunąć tę postać z tej przeglądarki?
sheet_other_game:
  en: "Not loaded. That character is for another game:"
  de: "Nicht geladen. Dieser Charakter gehört zu einem anderen Spiel:"
  fr: "Fichier non ouvert. Ce personnage appartient à un autre jeu :"
  es: "No se ha cargado. Ese personaje es de otro juego:"
  pt: "Não carregado. Esse personagem é de outro jogo:"
  it: "Non caricato. Quel personaggio è di un altro gioco:"
  pl: "Nie wczytano. Ta postać pochodzi z innej gry:"
sheet_skipped:
  en: This browser holds a character that this version of the sheet cannot read. It is left as it is.
  de: Dieser Browser enthält einen Charakter, den diese Version des Bogens nicht lesen kann. Er bleibt unverändert.
  fr: Ce navigateur contient un personnage que cette version de la feuille ne peut pas lire. Il reste intact.
  es: Este navegador guarda un personaje que esta versión de la hoja no puede leer. Se deja como está.
  pt: Este navegador guarda um personagem que esta versão da ficha não consegue ler. Ele fica como está.
  it: Questo browser contiene un personaggio che questa versione della scheda non sa leggere. Resta com’è.
  pl: W tej przeglądarce jest postać, której ta wersja karty nie potrafi odczytać. Pozostaje bez zmian.
sheet_unreadable:
  en: That is not a saved character.
  de: Das ist kein gespeicherter Charakter.
  fr: Ce n’est pas un personnage enregistré.
  es: Eso no es un personaje guardado.
  pt: Isso não é um personagem salvo.
  it: Non è un personaggio salvato.
  pl: To nie jest zapisana postać.
sheet_newer:
  en: That character was saved by a newer version of this sheet.
  de: Dieser Charakter wurde mit einer neueren Version dieses Bogens gespeichert.
  fr: Ce personnage a été enregistré par une version plus récente de cette feuille.
  es: Ese personaje se guardó con una versión más reciente de esta hoja.
  pt: Esse personagem foi salvo por uma versão mais recente desta ficha.
  it: Quel personaggio è stato salvato da una versione più recente di questa scheda.
  pl: Tę postać zapisano w nowszej wersji karty.
sheet_unknown:
  en: "Kept, though this sheet has no place for them:"
  de: "Bleibt erhalten, obwohl dieser Bogen kein Feld dafür hat:"
  fr: "Conservés, bien que cette feuille n’ait pas de case pour eux :"
  es: "Se conservan, aunque esta hoja no tiene sitio para ellos:"
  pt: "Mantidos, embora esta ficha não tenha lugar para eles:"
  it: "Conservati, anche se questa scheda non ha posto per loro:"
  pl: "Zachowane, choć na tej karcie nie ma dla nich miejsca:"
sheet_unstored:
  en: This browser is not keeping your changes. Save them to a file.
  de: Dieser Browser behält die Änderungen nicht. Bitte als Datei speichern.
  fr: Ce navigateur ne conserve pas vos modifications. Enregistrez-les dans un fichier.
  es: Este navegador no conserva los cambios. Guárdalos en un archivo.
  pt: Este navegador não está guardando as alterações. Salve-as em um arquivo.
  it: Questo browser non conserva le modifiche. Salvale su file.
  pl: Ta przeglądarka nie zachowuje zmian. Zapisz je do pliku.
sheet_all: {en: Character sheets, de: Charakterbögen, fr: Feuilles de personnage, es: Hojas de personaje, pt: Fichas de personagem, it: Schede dei personaggi, pl: Karty postaci}
sheet_other_sheets: {en: On other sheets, de: Auf anderen Bögen, fr: Sur d’autres feuilles, es: En otras hojas, pt: Em outras fichas, it: Su altre schede, pl: Na innych kartach}
sheet_other_sheet:
  en: "Not opened. That character is from another sheet:"
  de: "Nicht geöffnet. Dieser Charakter stammt von einem anderen Bogen:"
  fr: "Non ouvert. Ce personnage vient d’une autre feuille :"
  es: "No se ha abierto. Ese personaje es de otra hoja:"
  pt: "Não aberto. Esse personagem é de outra ficha:"
  it: "Non aperto. Quel personaggio è di un’altra scheda:"
  pl: "Nie otwarto. Ta postać pochodzi z innej karty:"
sheet_waits: {en: "Needs:", de: "Benötigt:", fr: "Il faut :", es: "Necesita:", pt: "Precisa de:", it: "Richiede:", pl: "Wymaga:"}
sheet_choose_picture: {en: Choose a picture, de: Bild auswählen, fr: Choisir une image, es: Elegir una imagen, pt: Escolher imagem, it: Scegli un’immagine, pl: Wybierz obraz}
sheet_remove_picture: {en: Remove, de: Entfernen, fr: Retirer, es: Quitar, pt: Remover, it: Rimuovi, pl: Usuń obraz}
sheet_no_picture:
  en: This browser cannot read that picture. Try a JPEG or PNG file.
  de: Dieser Browser kann das Bild nicht lesen. Bitte eine JPEG- oder PNG-Datei versuchen.
  fr: Ce navigateur ne peut pas lire cette image. Essayez un fichier JPEG ou PNG.
  es: Este navegador no puede leer esa imagen. Prueba con un archivo JPEG o PNG.
  pt: Este navegador não consegue ler essa imagem. Tente um arquivo JPEG ou PNG.
  it: Questo browser non sa leggere quell’immagine. Prova con un file JPEG o PNG.
  pl: Ta przeglądarka nie potrafi odczytać tego obrazu. Spróbuj pliku JPEG lub PNG.
