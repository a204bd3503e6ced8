character_sheet: {en: Character sheet, de: Charakterbogen, fr: Feuille de personnage, es: Hoja de personaje, pt: Ficha de personagem, it: Scheda del personaggio, pl: Karta postaci}
sheet_save: {en: Save to a file, de: Als Datei speichern, fr: Enregistrer dans un fichier, es: Guardar en un archivo, pt: Salvar em arquivo, it: Salva su file, pl: Zapisz do pliku}
sheet_load: {en: Load a file, de: Datei laden, fr: Ouvrir un fichier, es: Cargar un archivo, pt: Carregar arquivo, it: Carica un file, pl: Wczytaj plik}
sheet_clear: {en: New character, de: Neuer Charakter, fr: Nouveau personnage, es: Nuevo personaje, pt: Novo personagem, it: Nuovo personaggio, pl: Nowa postać}
sheet_replace:
  en: Replace the character on this sheet? Unless it is saved to a file, it will be lost.
  de: Den Charakter auf diesem Bogen ersetzen? Ist er nicht als Datei gespeichert, geht er verloren.
  fr: Remplacer le personnage de cette feuille ? S’il n’est pas enregistré dans un fichier, il sera perdu.
  es: ¿Sustituir el personaje de esta hoja? Si no está guardado en un archivo, se perderá.
  pt: Substituir o personagem desta ficha? Se não estiver salvo em arquivo, será perdido.
  it: Sostituire il personaggio di questa scheda? Se non è salvato su file, andrà perso.
  pl: Zastąpić postać na tej karcie? Jeśli nie została zapisana do pliku, przepadnie.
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
