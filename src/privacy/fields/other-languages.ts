import type { FieldRule } from './field-kinds.js';

// Field names in German, Dutch, the Nordic and Romance languages, Polish, Turkish, Russian, Arabic, Hindi, Indonesian,
// Vietnamese, Chinese, Japanese and Korean. Accents do not count.
// A term that is also an English word (via, cap, data, ad) is left out.

type Terms = Required<FieldRule['terms']>;

export const SECRET: Pick<Terms, 'anywhere' | 'inside'> = {
  anywhere: `contraseña clave_de_acceso clave_acceso clave_secreta senha mot_de_passe mdp jeton hasło şifre parola
    mat_khau kata_sandi lösenord adgangskode passord salasana`,
  inside: `passwort kennwort geheimzahl zugangsdaten wachtwoord пароль токен 密码 密碼 口令 密钥 秘钥 令牌 验证码 パスワード 暗証
    秘密鍵 トークン 認証コード 비밀번호 암호 인증번호 كلمة_المرور كلمة_السر पासवर्ड`,
};

export const PERSONAL: Pick<Terms, 'anywhere' | 'inside'> = {
  anywhere: `plz ort stadt handy geb svnr steuer_id apellido nombre_completo dirección domicilio calle colonia ciudad
    correo móvil celular nacimiento dni nie nif cuit ruc cnpj niss ahv oib jmbg cnp curp cédula rut cuil pasaporte sexo estado_civil prénom nom_de_famille
    nom_complet rue ville courriel naissance sexe état_civil situation_familiale nir sécu sécurité_sociale passeport
    sobrenome nome_completo endereço morada rua logradouro bairro cidade cep nascimento cpf cognome indirizzo città
    cellulare nascita codice_fiscale stato_civile adres straat bsn imię nazwisko ulica miasto urodzenia pesel soyad
    soyadı doğum tckn kimlik osoite puhelin etunimi sukunimi hetu cpr имя фио инн снилс почта город nama_lengkap alamat
    ho_ten dien_thoai dia_chi ngay_sinh cccd cmnd nik ktp tanggal_lahir`,
  inside: `cifnif nifcif dninie cpfcnpj vorname nachname familienname geburt adress anschrift straße strasse hausnummer postleitzahl wohnort telefon
    téléphone rufnummer handynummer mobilnummer kontonummer steuernummer versichertennummer versicherungsnummer
    ausweis familienstand geschlecht staatsangehörigkeit voornaam achternaam geboorte telefoon woonplaats förnamn
    efternamn fornavn etternavn efternavn personnummer fødsels фамилия отчество адрес телефон паспорт рождения
    姓名 名字 昵称 氏名 名前 苗字 フリガナ ふりがな 住所 住址 地址 番地 电话 電話 手机 手機 携帯 連絡先 联系方式 邮箱 郵箱 メールアドレス
    邮编 郵便番号 身份证 身分證 证件号 护照 旅券 マイナンバー 個人番号 社保 保険証 银行卡 卡号 口座 生日 出生 生年月日 誕生日 性别 性別
    婚姻 配偶 籍贯 户籍 本籍 国籍 民族 车牌 微信号 用户名 ユーザー名 이름 성명 주소 전화 휴대폰 연락처 이메일 생년월일 주민 우편번호 계좌
    여권 성별 الاسم العنوان هاتف جوال الميلاد الهوية नाम फोन जन्म`,
};

export const CONFIDENTIAL: Pick<Terms, 'anywhere' | 'inside'> = {
  anywhere: `lohn salario sueldo nómina salaire rémunération remuneração stipendio retribuzione salaris loon lön maaş
    wynagrodzenie luong gaji diagnóstico diagnosi alergia allergie enfermedad maladie doença malattia
    medicamento médicament
    síntoma sintoma symptôme tratamiento antécédent antecedente religione konfession`,
  inside: `gehalt stundenlohn monatslohn bruttolohn nettolohn einkommen diagnose befund krankheit erkrankung medikament
    medikation allergien behinderung зарплат оклад диагноз 薪 工资 工資 奖金 年收入 給与 給料 月給 時給 基本給 年収 年俸 賞与
    诊断 診断 病 症状 过敏 アレルギー 既往 处方 処方 血型 血液型 宗教 급여 연봉 월급 진단 병명 راتب تشخيص वेतन`,
};

export const LABEL: Pick<Terms, 'start' | 'end' | 'ending'> = {
  start:
    'metodo forma modo mode moyen canal unidad способ tipo estado statut état stato categoría catégorie prioridad priorité moneda devise moeda fecha',
  end: 'bezeichnung artikel projekt typ art tipo estado statut état stato situação situación empresa entreprise firma producto produit produto prodotto статус тип',
  ending: `zahlungsart versandart terminart vertragsart auftragsart belegart buchungsart lieferart
    bezeichnung artikelname produktname 方式 方法 品名 status datum kategorie
    priorität gruppe abteilung währung einheit 状态 狀態 状態 ステータス 类型 類型 種別 種類 区分 分类
    类别 カテゴリ 优先级 優先度 部门 部署 单位 単位 日期 时间 日時 日付 商品名 상품명 상태 일자 유형 구분 부서`,
};

export const PROSE: Pick<Terms, 'end' | 'ending'> = {
  end: `betreff titel nachricht inhalt mensaje asunto descripción comentario observaciones nota motivo texto título
    concepto objet sujet commentaire remarque texte titre motif mensagem assunto descrição observação observações
    messaggio oggetto descrizione testo causale bericht onderwerp omschrijving opmerking opis uwagi açıklama`,
  ending: `beschreibung bemerkung anmerkung kommentar notiz notizen verwendungszweck begründung сообщение описание
    комментарий текст 内容 备注 備考 描述 说明 説明 标题 件名 本文 正文 留言 メモ コメント 理由 摘要 내용 메모 비고 제목 설명`,
};

export const NAME: Pick<Terms, 'whole' | 'start'> = {
  whole: 'naam navn namn nimi nama isim 姓 名',
  start: 'nombre nom nome',
};

export const PERSON: Pick<Terms, 'end' | 'ending'> = {
  end: `cliente usuario paciente empleado titular destinatario remitente responsable contacto autor médico alumno
    utilisateur employé salarié destinataire expéditeur auteur médecin funcionário responsável remetente contato
    utente paziente dipendente mittente klant gebruiker medewerker klient pracownik müşteri kullanıcı`,
  ending: `kunde benutzer nutzer mitarbeiter empfänger empfaenger absender inhaber ansprechpartner bearbeiter mieter arzt
    клиент пользователь сотрудник пациент получатель автор 者 担当 宛名 顧客名 客户 客户名称 用户 员工 社員 人 담당자 고객명 작성자
    수령인 자`,
};
